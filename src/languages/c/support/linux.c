// Linked into every program: what a first-year program expects of Linux and its C library.
// A program may have functions of its own with these names, so they are weak.

#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>
#include <wasi/api.h>

#define WEAK __attribute__((weak))

// A prompt must show before the read that follows it.
__attribute__((constructor(101))) static void unbuffer(void) { setvbuf(stdout, 0, _IONBF, 0); }

// On Linux, fflush(stdin) leaves typed input where it is.
int __real_fflush(FILE *);
int __wrap_fflush(FILE *file) { return file == stdin ? 0 : __real_fflush(file); }

// Old textbooks use it, and Linux still links it.
WEAK char *gets(char *line) {
  if (!fgets(line, INT32_MAX, stdin)) return 0;
  line[strcspn(line, "\n")] = 0;
  return line;
}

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

typedef int Compare(const void *, const void *);

static void merge_sort(char *all, size_t count, size_t size, Compare *compare, char *merged) {
  if (count < 2) return;
  char *left = all, *middle = all + count / 2 * size, *right = middle, *end = all + count * size;
  merge_sort(left, count / 2, size, compare, merged);
  merge_sort(right, count - count / 2, size, compare, merged);
  char *to = merged;
  for (; left < middle; to += size) {
    char **next = right == end || compare(left, right) <= 0 ? &left : &right;
    memcpy(to, *next, size);
    *next += size;
  }
  memcpy(all, merged, to - merged);
}

// glibc's is a merge sort, so items that compare equal keep their order.
WEAK void qsort(void *all, size_t count, size_t size, Compare *compare) {
  char *merged = malloc(count * size);
  merge_sort(all, count, size, compare, merged);
  free(merged);
}

// Reads past stdin's buffer, as another process would.
static void skip_line(void) {
  uint8_t byte;
  __wasi_size_t count;
  __wasi_iovec_t target = {&byte, 1};
  while (__wasi_fd_read(0, &target, 1, &count) == 0 && count == 1 && byte != '\n') continue;
}

// On a terminal, two commands of Windows work too. Without one, it is an autograder's Linux.
WEAK int system(const char *command) {
  if (!command) return 1;
  command += strspn(command, " \t@");
  size_t length = strcspn(command, " \t;&|<>");
#define IS(word) (length == strlen(word) && strncasecmp(command, word, length) == 0)
  int has_terminal = isatty(STDOUT_FILENO);
  if (has_terminal && (IS("clear") || IS("cls"))) {
    fputs("\033[H\033[2J\033[3J", stdout);
  } else if (IS("clear")) {
    fputs("TERM environment variable not set.\n", stderr);
    return 1 << 8;
  } else if (has_terminal && IS("pause")) {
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

// Processor time, in microseconds. Sleeping takes none.
WEAK clock_t clock(void) {
  __wasi_timestamp_t now;
  return __wasi_clock_time_get(1, 0, &now) ? -1 : (now - nanoseconds_slept) / 1000;
}

// After a trap, the page asks for its cause. The numbers are those of CAUSES in wasi/program.ts.
enum { UNKNOWN, OUT_OF_MEMORY, NULL_POINTER, STACK_OVERFLOW, DOUBLE_FREE };
static int cause = UNKNOWN;

// The stack comes first in memory and grows down. Its last 64 KB are left to the library.
static inline int is_stack_full(void) { return (intptr_t)__builtin_frame_address(0) < 65536; }

__attribute__((export_name("sample_run_cause"))) int sample_run_cause(void) {
  return cause == UNKNOWN && is_stack_full() ? STACK_OVERFLOW : cause;
}

// Each function of the program starts with this. Running off the start of memory would trap too,
// but an access out of bounds crashes the tab in Chromium's headless shell.
void __cyg_profile_func_enter_bare(void) {
  if (!is_stack_full()) return;
  cause = STACK_OVERFLOW;
  __builtin_trap();
}

// Address 0 is ordinary memory here, so the compiler checks each pointer.
void __ubsan_handle_type_mismatch_minimal_abort(void) {
  cause = NULL_POINTER;
  __builtin_trap();
}

// Of the calls on a file that did not open, only this one would go on.
int __real_vfscanf(FILE *, const char *, va_list);
int __wrap_vfscanf(FILE *file, const char *format, va_list targets) {
  if (!file) __ubsan_handle_type_mismatch_minimal_abort();
  return __real_vfscanf(file, format, targets);
}

// glibc aborts a second free of the same memory. Here the last few small blocks are held back to
// see that; of any other, the allocator's word before it tells, unless it has been merged or reused.
enum { HELD = 32, SMALL = 65536, IN_USE = 2 };
void __real_free(void *);
void __wrap_free(void *block) {
  static void *held[HELD];
  static unsigned turn;
  if (!block) return;
  int is_free = !(((size_t *)block)[-1] & IN_USE);
  for (int n = 0; n < HELD; n++) is_free |= held[n] == block;
  if (is_free) {
    cause = DOUBLE_FREE;
    __builtin_trap();
  }
  if (malloc_usable_size(block) > SMALL) return __real_free(block);
  __real_free(held[++turn % HELD]);
  held[turn % HELD] = block;
}

// Every kind of sleep ends up here.
int __real_clock_nanosleep(clockid_t, int, const struct timespec *, struct timespec *);
int __wrap_clock_nanosleep(clockid_t id, int flags, const struct timespec *time, void *rest) {
  if (flags != TIMER_ABSTIME) nanoseconds_slept += time->tv_sec * 1000000000LL + time->tv_nsec;
  return __real_clock_nanosleep(id, flags, time, rest);
}

// Linux promises memory freely, so a program must not quietly take its "malloc failed" branch.
void *__real_sbrk(intptr_t);
void *__wrap_sbrk(intptr_t more) {
  void *start = __real_sbrk(more);
  if (start != (void *)-1) return start;
  cause = OUT_OF_MEMORY;
  __builtin_trap();
}
