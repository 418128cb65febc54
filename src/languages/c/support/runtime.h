// What the files of this folder share. Each is compiled with IS_TRACED as 0 or 1.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#else
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>
#include <wasi/api.h>
#endif

#define WEAK __attribute__((weak))
#define NORETURN __attribute__((noreturn))

typedef struct { const char *file; int line; } Line;

// The line of the program that is running. Only a traced build knows it.
extern const Line *sample_run_line;

// Says that Linux would do something else here.
void sample_run_differ(const char *difference);
void sample_run_long_overflow(void);

// The message is the two texts together. The second function also ends the run.
void sample_run_tell_crash(const char *message, const char *more);
NORETURN void sample_run_crash(const char *message, const char *more);

// Output is kept back from a hold until it is released or dropped.
void sample_run_hold(void);
void sample_run_drop_held(void);
void sample_run_release(void);

// Called after a trap, if it is set: an exception may have ended the program.
extern void (*sample_run_after_trap)(void);

// An exception leaves functions without their returning.
void sample_run_forget_arrays(void);

#ifdef __cplusplus
}
#endif
