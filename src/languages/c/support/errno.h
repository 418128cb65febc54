// A program sees Linux's numbers in errno. The library keeps WASI's, and linux.c translates.
#pragma once
#include_next <errno.h>

#ifndef IS_SUPPORT
#ifdef __cplusplus
extern "C"
#endif
int *sample_run_errno(void);
#undef errno
#define errno (*sample_run_errno())
#define SAMPLE_RUN_ERRNO(here, on_linux) on_linux
#else
#define SAMPLE_RUN_ERRNO(here, on_linux) here
#endif

#undef EPERM
#define EPERM SAMPLE_RUN_ERRNO(63, 1)
#undef ENOENT
#define ENOENT SAMPLE_RUN_ERRNO(44, 2)
#undef EINTR
#define EINTR SAMPLE_RUN_ERRNO(27, 4)
#undef EIO
#define EIO SAMPLE_RUN_ERRNO(29, 5)
#undef EBADF
#define EBADF SAMPLE_RUN_ERRNO(8, 9)
#undef ECHILD
#define ECHILD SAMPLE_RUN_ERRNO(12, 10)
#undef EAGAIN
#define EAGAIN SAMPLE_RUN_ERRNO(6, 11)
#undef ENOMEM
#define ENOMEM SAMPLE_RUN_ERRNO(48, 12)
#undef EACCES
#define EACCES SAMPLE_RUN_ERRNO(2, 13)
#undef EEXIST
#define EEXIST SAMPLE_RUN_ERRNO(20, 17)
#undef ENOTDIR
#define ENOTDIR SAMPLE_RUN_ERRNO(54, 20)
#undef EISDIR
#define EISDIR SAMPLE_RUN_ERRNO(31, 21)
#undef EINVAL
#define EINVAL SAMPLE_RUN_ERRNO(28, 22)
#undef ENOSPC
#define ENOSPC SAMPLE_RUN_ERRNO(51, 28)
#undef ESPIPE
#define ESPIPE SAMPLE_RUN_ERRNO(70, 29)
#undef EDOM
#define EDOM SAMPLE_RUN_ERRNO(18, 33)
#undef ERANGE
#define ERANGE SAMPLE_RUN_ERRNO(68, 34)
#undef ENAMETOOLONG
#define ENAMETOOLONG SAMPLE_RUN_ERRNO(37, 36)
#undef ENOSYS
#define ENOSYS SAMPLE_RUN_ERRNO(52, 38)
#undef ENOTEMPTY
#define ENOTEMPTY SAMPLE_RUN_ERRNO(55, 39)
#undef EOVERFLOW
#define EOVERFLOW SAMPLE_RUN_ERRNO(61, 75)
#undef EILSEQ
#define EILSEQ SAMPLE_RUN_ERRNO(25, 84)

#define SAMPLE_RUN_ERRORS \
  EPERM, ENOENT, EINTR, EIO, EBADF, ECHILD, EAGAIN, ENOMEM, EACCES, EEXIST, ENOTDIR, \
  EISDIR, EINVAL, ENOSPC, ESPIPE, EDOM, ERANGE, ENAMETOOLONG, ENOSYS, ENOTEMPTY, EOVERFLOW, EILSEQ
