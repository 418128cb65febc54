// The globals beyond ECMAScript that the portable folders use; every runtime has them.

declare class TextDecoder {
  constructor(encoding: string, options?: { fatal?: boolean });
  decode(bytes: Uint8Array): string;
}

interface AbortSignal {
  readonly aborted: boolean;
  addEventListener(type: "abort", listener: () => void): void;
}

declare class AbortController {
  readonly signal: AbortSignal;
  abort(): void;
}

declare function setTimeout(action: () => void, milliseconds: number): number;
declare function clearTimeout(timer: number | undefined): void;

declare namespace WebAssembly {
  type Module = object;
}
