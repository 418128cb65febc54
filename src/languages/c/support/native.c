// Linked into a program that gcc or g++ builds. languages/tools.ts says what it is for.
// A program may have functions of its own with the names of the library's, so ours are weak.

#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

#define WEAK __attribute__((weak))
#define SECOND 1000000000LL

// The program may close or redirect its own stdout.
static int reports;
static uint32_t seed;

static void report(const char *kind, const char *text) {
  char bytes[600] = "\0sample-run:";
  int length = 12 + snprintf(bytes + 12, sizeof bytes - 12, "%s %.500s", kind, text);
  int saved = errno;
  syscall(SYS_write, reports, bytes, length + 1);
  errno = saved;
}

// ---- Places: the addresses of the calls on the stack that lie in the program itself.

extern char __executable_start, __etext;

static _Unwind_Reason_Code add_call(struct _Unwind_Context *call, void *place) {
  int is_exact;
  char *address = (char *)_Unwind_GetIPInfo(call, &is_exact) - !is_exact;
  size_t length = strlen(place);
  if (address > &__executable_start && address < &__etext) sprintf(place + length, "%p ", address);
  return length < 200 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void report_place(const char *kind, const char *more) {
  char text[500] = "";
  _Unwind_Backtrace(add_call, text);
  report(kind, strncat(text, more, 250));
}

static void on_tick(int number) { report_place("looping", ""); }

// Only a C++ program has these.
WEAK const char **__cxa_current_exception_type(void);
WEAK char *__cxa_demangle(const char *, char *, size_t *, int *);

static void on_crash(int number) {
  const char **type = __cxa_current_exception_type ? __cxa_current_exception_type() : 0;
  char *name = type && number == SIGABRT ? __cxa_demangle(type[1], 0, 0, 0) : 0;
  char words[250];
  snprintf(words, sizeof words, name ? "\nuncaught exception %s" : "", name);
  fflush_unlocked(stdout);
  report_place("failed", words);
  raise(number);
}

static ssize_t write_traced(void *cookie, const char *bytes, size_t size) {
  // Far more than any sample has. After that the line is not sought, so a flood stays cheap.
  static int left = 50000;
  if (left > 0) --left ? report_place("printing", "") : report("printing", "");
  return syscall(SYS_write, 1, bytes, size);
}

// ---- Input: all of it is in the pipe already, but each read gets one line, as from a keyboard.

static int is_keyboard;

static ssize_t read_line(void *cookie, char *into, size_t size) {
  static char ahead[65536], *next = ahead, *end = ahead;
  static int is_in_line;
  fflush(stdout);
  if (!is_in_line) report("read", "");
  if (next == end) {
    ssize_t count = syscall(SYS_read, 0, ahead, sizeof ahead);
    if (count <= 0) return count;
    next = ahead, end = ahead + count;
  }
  char *line_break = memchr(next, '\n', end - next);
  size_t length = (line_break ? line_break + 1 : end) - next;
  if (length > size) length = size;
  memcpy(into, next, length);
  next += length;
  is_in_line = length > 0 && next[-1] != '\n';
  return length;
}

static int refuse_seek(void *cookie, off64_t *offset, int whence) { return errno = ESPIPE, -1; }

// cin comes here once it is no longer in step with stdin.
WEAK ssize_t read(int file, void *into, size_t size) {
  return file == 0 && is_keyboard ? read_line(0, into, size) : syscall(SYS_read, file, into, size);
}

// ---- The clock and random numbers, as machine.ts has them.

static int64_t elapsed, slept;

static uint32_t use_seed(void) {
  static int is_reported;
  if (!is_reported++) report("seed", "");
  return seed;
}

static int64_t now(int is_date) { return (elapsed += 1000000) + (is_date ? use_seed() * SECOND : 0); }

WEAK int clock_gettime(clockid_t id, struct timespec *into) {
  int64_t time = now(id == CLOCK_REALTIME);
  *into = (struct timespec){time / SECOND, time % SECOND};
  return 0;
}

WEAK int gettimeofday(struct timeval *into, void *zone) {
  int64_t time = now(1);
  *into = (struct timeval){time / SECOND, time % SECOND / 1000};
  return 0;
}

WEAK time_t time(time_t *into) {
  time_t seconds = now(1) / SECOND;
  return into ? *into = seconds : seconds;
}

WEAK clock_t clock(void) { return (now(0) - slept) / 1000; }

static int skip(int64_t time) {
  char seconds[30];
  elapsed += time, slept += time;
  snprintf(seconds, sizeof seconds, "%lde-9", (long)time);
  fflush(stdout);
  report("sleep", seconds);
  return 0;
}

WEAK int nanosleep(const struct timespec *time, struct timespec *rest) { return skip(time->tv_sec * SECOND + time->tv_nsec); }
WEAK int usleep(useconds_t time) { return skip(time * 1000LL); }
WEAK unsigned sleep(unsigned seconds) { return skip(seconds * SECOND); }
WEAK pid_t getpid(void) { return 42; }

static unsigned char random_byte(void) {
  static uint32_t count;
  uint32_t bits = use_seed() + ++count * 0x9e3779b9u;
  bits = (bits ^ bits >> 16) * 0x85ebca6bu;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
  return bits ^ bits >> 16;
}

WEAK int getentropy(void *into, size_t size) {
  for (size_t at = 0; at < size; at++) ((unsigned char *)into)[at] = random_byte();
  return 0;
}

WEAK uint32_t arc4random(void) {
  uint32_t number = 0;
  for (int shift = 0; shift < 32; shift += 8) number |= (uint32_t)random_byte() << shift;
  return number;
}

// std::random_device
WEAK uint32_t _ZNSt13random_device9_M_getvalEv(void *device) { return arc4random(); }

// ---- The start. It comes before the C++ library's own, which takes stdin and stdout as they are then.

static char *setting(char **env, const char *name) {
  for (; *env; env++)
    if (!strncmp(*env, name, strlen(name))) return *env + strlen(name);
  return 0;
}

static void start(int count, char **words, char **env) {
  reports = syscall(SYS_dup3, 1, 99, 0);
  seed = strtoll(setting(env, "SAMPLE_RUN_SEED="), 0, 10);
  words[0] = setting(env, "SAMPLE_RUN_NAME=");
  if ((is_keyboard = !setting(env, "SAMPLE_RUN_OWN_STDIN="))) {
    stdin = fopencookie(0, "r", (cookie_io_functions_t){.read = read_line, .seek = refuse_seek});
    stdin->_fileno = 0;
  }
  int is_traced = !!setting(env, "SAMPLE_RUN_TRACE=");
  if (is_traced) {
    stdout = fopencookie(0, "w", (cookie_io_functions_t){.write = write_traced});
    stdout->_fileno = 1;
  }
  int is_in_step = is_traced || setting(env, "SAMPLE_RUN_MERGED=");
  setvbuf(stdout, 0, is_in_step ? _IONBF : _IOLBF, 0);

  // A stack that has overflowed has no room for a handler.
  static char stack[65536];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, 0);
  struct sigaction crash = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
  int crashes[] = {SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL};
  for (int n = 0; n < 5; n++) sigaction(crashes[n], &crash, 0);
  sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_ONSTACK}, 0);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0, 200000}, {0, 50000}}, 0);
}

__attribute__((section(".preinit_array"), used)) static void (*at_start)(int, char **, char **) = start;
