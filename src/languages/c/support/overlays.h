// Small headers that stand before the library's own. Each starts at a line with its name.

// FILE time.h
#include_next <time.h>

// As on Linux, where programs count on the value.
#undef CLOCKS_PER_SEC
#define CLOCKS_PER_SEC 1000000L

// FILE __typedef_clock_t.h
// Takes the place of the library's own, so that "%ld" prints a clock_t.
typedef long clock_t;

// FILE unistd.h
#include_next <unistd.h>

#ifdef __cplusplus
extern "C"
#endif
pid_t fork(void);

// FILE sys/wait.h
// There are no other processes, so there is never one to wait for.
#pragma once
#include <errno.h>
#include <sys/types.h>

#define WIFEXITED(status) (((status) & 127) == 0)
#define WEXITSTATUS(status) ((status) >> 8 & 255)

static inline pid_t wait(int *status) { return errno = ECHILD, -1; }
static inline pid_t waitpid(pid_t process, int *status, int options) { return wait(status); }

// FILE stdio.h
#include_next <stdio.h>

// With -fno-builtin, clang checks a format only if it is told to.
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((format(printf, 1, 2))) int printf(const char *, ...);
__attribute__((format(printf, 2, 3))) int fprintf(FILE *, const char *, ...);
__attribute__((format(printf, 2, 3))) int sprintf(char *, const char *, ...);
__attribute__((format(printf, 3, 4))) int snprintf(char *, size_t, const char *, ...);
__attribute__((format(scanf, 1, 2))) int scanf(const char *, ...);
__attribute__((format(scanf, 2, 3))) int fscanf(FILE *, const char *, ...);
__attribute__((format(scanf, 2, 3))) int sscanf(const char *, const char *, ...);
FILE *(tmpfile)(void);
#ifdef __cplusplus
}
#endif

// FILE ctype.h
#include_next <ctype.h>

// The functions in linux.c give glibc's numbers. So does its isdigit, but only as a macro of C.
#ifndef __cplusplus
#undef isalpha
#undef isdigit
#undef islower
#undef isupper
#undef isprint
#undef isgraph
#undef isspace
#define isdigit(c) ((unsigned)(c) - '0' < 10 ? 2048 : 0)
#endif

// FILE __system_error/errc.h
// The library's compiled part has WASI's numbers.
#include <errno.h>
#pragma push_macro("SAMPLE_RUN_ERRNO")
#undef SAMPLE_RUN_ERRNO
#define SAMPLE_RUN_ERRNO(here, on_linux) here
#include_next <__system_error/errc.h>
#pragma pop_macro("SAMPLE_RUN_ERRNO")

// FILE __assertion_handler
// What a traced build calls for an index that is out of range, and the like.
#pragma once
extern "C" __attribute__((noreturn)) void sample_run_misuse(const char *);
#define _LIBCPP_ASSERTION_HANDLER(message) sample_run_misuse(message)

// FILE __algorithm/sort.h
#pragma once
#define sort __unused_sort
#include_next <__algorithm/sort.h>
#undef sort
#define SAMPLE_RUN_SORT
#include <sample-run/algorithms.h>

// FILE __algorithm/pop_heap.h
#pragma once
#define pop_heap __unused_pop_heap
#include_next <__algorithm/pop_heap.h>
#undef pop_heap
#define SAMPLE_RUN_POP_HEAP
#include <sample-run/algorithms.h>
