// WASI's numbers, under its own names. The library's list would come whole into the worker.

export const ERRNO_SUCCESS = 0;
export const ERRNO_BADF = 8;
export const ERRNO_EXIST = 20;
export const ERRNO_NOSYS = 52;
export const ERRNO_SPIPE = 70;
export const CLOCKID_REALTIME = 0;
export const EVENTTYPE_CLOCK = 0;
export const FILETYPE_UNKNOWN = 0;
export const FDFLAGS_APPEND = 1;
export const OFLAGS_CREAT = 1;
export const OFLAGS_TRUNC = 8;
export const RIGHTS_FD_READ = 2n;
export const RIGHTS_FD_WRITE = 64n;
