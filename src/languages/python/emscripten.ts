// As much of Pyodide's Emscripten module as is used here.

/** A file, a folder or a device. */
export interface FileNode {
  mode: number;
  usedBytes?: number;
  contents?: Record<string, FileNode>;
}

export interface Stream {
  node: FileNode;
  path: string;
  tty?: { ops: object };
}

export interface FileSystem {
  root: FileNode | null;
  streams: (Stream | null)[];
  nextInode: number;
  ignorePermissions: boolean;
  trackingDelegate: Record<string, (path: string, detail: never) => void>;
  filesystems: {
    MEMFS: { ops_table: Record<string, { node: { getattr(entry: FileNode): object } }> };
  };
  staticInit(): void;
  init(): void;
  chdir(path: string): void;
  chmod(path: string, mode: number): void;
  mkdirTree(path: string): void;
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  findObject(path: string): FileNode | null;
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
}

export interface Emscripten {
  FS: FileSystem;
  ENV: Record<string, string>;
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  stringToNewUTF8(text: string): number;
}

export interface PythonExports {
  Py_Initialize(): void;
  PyRun_SimpleString(code: number): number;
  PyThreadState_Get(): number;
  PyGILState_GetThisThreadState(): number;
  PyUnstable_ThreadState_SetStackProtection(thread: number, end: number, size: number): number;
  PyUnstable_InterpreterFrame_GetLine(frame: number): number;
  PyUnicode_GetLength(text: number): number;
  PyUnicode_ReadChar(text: number, index: number): number;
  /** The address of a flag. With it, Python asks for signals as it runs, which makes a tick. */
  Py_EMSCRIPTEN_SIGNAL_HANDLING: WebAssembly.Global;
  /** The address of the number of steps that are left until then. */
  _Py_emscripten_signal_clock: WebAssembly.Global;
  sbrk(growth: number): number;
  emscripten_stack_get_base(): number;
  emscripten_stack_get_current(): number;
  emscripten_stack_get_end(): number;
  __stack_pointer: WebAssembly.Global;
}

export type Imports = Record<
  | "fd_read"
  | "fd_write"
  | "fd_fdstat_get"
  | "emscripten_resize_heap"
  | "__syscall_poll"
  | "_gmtime_js"
  | "_timegm_js",
  (...values: number[]) => number
>;
