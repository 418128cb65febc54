// Linked into every program: what a first-year program expects of Linux and its C library.
// A program may have functions of its own with these names, so they are weak.

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <wasi/api.h>

#define WEAK __attribute__((weak))

// A prompt must show before the read that follows it.
__attribute__((constructor(101))) static void unbuffer(void) { setvbuf(stdout, 0, _IONBF, 0); }

// On Linux, fflush(stdin) leaves typed input where it is.
int __real_fflush(FILE *);
int __wrap_fflush(FILE *file) { return file == stdin ? 0 : __real_fflush(file); }

// glibc's random numbers: each is the sum of those 31 and 3 places before it.
static uint32_t numbers[31];
static int position = -1;

static void seed_numbers(unsigned seed);

static int next_number(void) {
  if (position < 0) seed_numbers(1);
  uint32_t sum = numbers[(position + 3) % 31] += numbers[position];
  position = (position + 1) % 31;
  return sum >> 1;
}

static void seed_numbers(unsigned seed) {
  numbers[0] = seed ? seed : 1;
  for (int n = 1; n < 31; n++) {
    int64_t rest = 16807LL * (int32_t)numbers[n - 1] % INT32_MAX;
    numbers[n] = rest < 0 ? rest + INT32_MAX : rest;
  }
  position = 0;
  for (int n = 0; n < 310; n++) next_number();
}

WEAK void srand(unsigned seed) { seed_numbers(seed); }
WEAK void srandom(unsigned seed) { seed_numbers(seed); }
WEAK int rand(void) { return next_number(); }
WEAK long random(void) { return next_number(); }

// Reads past stdin's buffer, as another process would.
static void skip_line(void) {
  uint8_t byte;
  __wasi_size_t count;
  __wasi_iovec_t target = {&byte, 1};
  while (__wasi_fd_read(0, &target, 1, &count) == 0 && count == 1 && byte != '\n') continue;
}

WEAK int system(const char *command) {
  if (!command) return 1;
  command += strspn(command, " \t@");
  size_t length = strcspn(command, " \t;&|<>");
#define IS(word) (length == strlen(word) && strncasecmp(command, word, length) == 0)
  if (IS("clear") || IS("cls")) {
    fputs("\033[H\033[2J\033[3J", stdout);
  } else if (IS("pause")) {
    if (!strchr(command, '>')) fputs("Press any key to continue . . . ", stdout);
    skip_line();
  } else if (length > 0) {
    fputs("sh: 1: ", stderr);
    fwrite(command, 1, length, stderr);
    fputs(": not found\n", stderr);
    return 127 << 8;
  }
  return 0;
}

static int64_t nanoseconds_slept;

WEAK int nanosleep(const struct timespec *time, struct timespec *rest) {
  if (time->tv_sec < 0 || time->tv_nsec < 0) return errno = EINVAL, -1;
  int64_t nanoseconds = time->tv_sec * 1000000000LL + time->tv_nsec;
  // A WASI subscription to the monotonic clock; the headers disagree on the names of its fields.
  uint64_t subscription[6] = {0, __WASI_EVENTTYPE_CLOCK, 1, nanoseconds};
  __wasi_event_t event;
  __wasi_size_t count;
  nanoseconds_slept += nanoseconds;
  return __wasi_poll_oneoff((void *)subscription, &event, 1, &count) ? -1 : 0;
}

static int sleep_for(unsigned seconds, long nanoseconds) {
  return nanosleep(&(struct timespec){seconds, nanoseconds}, 0);
}

WEAK unsigned sleep(unsigned seconds) { return sleep_for(seconds, 0); }
WEAK int usleep(unsigned time) { return sleep_for(time / 1000000, time % 1000000 * 1000); }

// Processor time, in microseconds. Sleeping takes none.
WEAK clock_t clock(void) {
  __wasi_timestamp_t now;
  return __wasi_clock_time_get(1, 0, &now) ? -1 : (now - nanoseconds_slept) / 1000;
}

WEAK int fork(void) { return errno = ENOSYS, -1; }
WEAK int wait(int *status) { return errno = ECHILD, -1; }
WEAK int waitpid(int process, int *status, int options) { return errno = ECHILD, -1; }

// After a trap, the page asks for its cause. The numbers are those of CAUSES in wasi/program.ts.
enum { UNKNOWN, OUT_OF_MEMORY, NULL_POINTER, STACK_OVERFLOW };
static int cause = UNKNOWN;

__attribute__((export_name("sample_run_cause"))) int sample_run_cause(void) {
  // The stack comes first in memory and grows down, so its end is address 0.
  intptr_t stack_left = (intptr_t)__builtin_frame_address(0);
  return cause == UNKNOWN && stack_left < 4096 ? STACK_OVERFLOW : cause;
}

// Address 0 is ordinary memory here, so the compiler checks each pointer.
void __ubsan_handle_type_mismatch_minimal_abort(void) {
  cause = NULL_POINTER;
  __builtin_trap();
}

#ifdef __EMSCRIPTEN__
#include "emscripten.c"
#else
// Linux promises memory freely, so a program must not quietly take its "malloc failed" branch.
void *__real_sbrk(intptr_t);
void *__wrap_sbrk(intptr_t more) {
  void *start = __real_sbrk(more);
  if (start != (void *)-1) return start;
  cause = OUT_OF_MEMORY;
  __builtin_trap();
}
#endif
