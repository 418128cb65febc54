// Linked into every program: what a first-year program expects of Linux and its C library.
// A program may have functions of its own with these names, so they are weak.

#include "runtime.h"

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
    sample_run_differ("system(\"clear\") prints control codes if the autograder has TERM set");
    fputs("TERM environment variable not set.\n", stderr);
    return 1 << 8;
  } else if (has_terminal && IS("pause")) {
    if (!strchr(command, '>')) fputs("Press any key to continue . . . ", stdout);
    skip_line();
  } else if (length > 0) {
    if (!IS("cls") && !IS("pause") && !IS("color") && !IS("title"))
      sample_run_differ("system() cannot run a command in the page");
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

// Every kind of sleep ends up here.
int __real_clock_nanosleep(clockid_t, int, const struct timespec *, struct timespec *);
int __wrap_clock_nanosleep(clockid_t id, int flags, const struct timespec *time, void *rest) {
  if (flags != TIMER_ABSTIME) nanoseconds_slept += time->tv_sec * 1000000000LL + time->tv_nsec;
  return __real_clock_nanosleep(id, flags, time, rest);
}

WEAK pid_t fork(void) { return errno = ENOSYS, -1; }

// glibc gives a bit of its table, so `isalpha(c) == true` is false there.
static int within(int c, int first, int last) { return c >= first && c <= last; }
WEAK int isupper(int c) { return within(c, 'A', 'Z') << 8; }
WEAK int islower(int c) { return within(c, 'a', 'z') << 9; }
WEAK int isalpha(int c) { return within(c | 32, 'a', 'z') << 10; }
WEAK int isxdigit(int c) { return (within(c, '0', '9') || within(c | 32, 'a', 'f')) << 12; }
WEAK int isspace(int c) { return (c == ' ' || within(c, '\t', '\r')) << 13; }
WEAK int isprint(int c) { return within(c, ' ', '~') << 14; }
WEAK int isgraph(int c) { return within(c, '!', '~') << 15; }
WEAK int iscntrl(int c) { return (within(c, 0, 31) || c == 127) << 1; }
static int is_word(int c) { return within(c, '0', '9') || within(c | 32, 'a', 'z'); }
WEAK int ispunct(int c) { return (within(c, '!', '~') && !is_word(c)) << 2; }
WEAK int isalnum(int c) { return is_word(c) << 3; }

// A file without a name.
int __real___wasilibc_open_nomode(const char *, int);
static int open_nameless(void) {
  int file = __real___wasilibc_open_nomode(".nameless", O_RDWR | O_CREAT | O_TRUNC);
  __wasi_path_unlink_file(3, ".nameless");
  return file;
}

WEAK FILE *tmpfile(void) { return fdopen(open_nameless(), "w+"); }

// fopen() and the streams of C++ open their files with this.
int __wrap___wasilibc_open_nomode(const char *path, int flags) {
  static const char streams[][12] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
  if (!path) sample_run_follow(path);
  if (!*path) return errno = ENOENT, -1;
  if (!strcmp(path, "/dev/null")) return open_nameless();
  for (int n = 0; n < 3; n++)
    if (!strcmp(path, streams[n])) return n;
  if (*path == '/') sample_run_differ("a file outside the folder cannot be opened");
  int file = __real___wasilibc_open_nomode(path, flags);
  if (file < 0 && errno == ENOTCAPABLE) errno = ENOENT;
  __wasi_filestat_t about;
  int is_folder = !__wasi_fd_filestat_get(file, &about) && about.filetype == __WASI_FILETYPE_DIRECTORY;
  return is_folder && flags & O_WRONLY ? (errno = EISDIR, -1) : file;
}

// The rest is called by the program's own code only: see mend.ts and errno.h.

#undef SAMPLE_RUN_ERRNO
#define SAMPLE_RUN_ERRNO(here, on_linux) {here, on_linux}
static const struct { uint8_t here, on_linux; } errors[] = {SAMPLE_RUN_ERRORS};
#undef SAMPLE_RUN_ERRNO
#define SAMPLE_RUN_ERRNO(here, on_linux) here
enum { ERRORS = sizeof errors / sizeof *errors };

// The library's errno is emptied at each look, so a number in it is a new one.
int *sample_run_errno(void) {
  static int seen;
  // fopen() sets ENOTTY by asking whether its file is a terminal.
  if (errno && errno != ENOTTY) seen = errno;
  for (int n = 0; n < ERRORS; n++)
    if (errors[n].here == errno) seen = errors[n].on_linux;
  errno = 0;
  return &seen;
}

char *sample_run_strerror(int number) {
  int here = number ? -1 : 0;
  for (int n = 0; n < ERRORS; n++)
    if (errors[n].on_linux == number) here = errors[n].here;
  switch (here) {
    case EINTR: return "Interrupted system call";
    case EIO: return "Input/output error";
    case ENOMEM: return "Cannot allocate memory";
    case ESPIPE: return "Illegal seek";
    case EDOM: return "Numerical argument out of domain";
    case ERANGE: return "Numerical result out of range";
    case ENAMETOOLONG: return "File name too long";
    case EOVERFLOW: return "Value too large for defined data type";
    case EILSEQ: return "Invalid or incomplete multibyte or wide character";
    case -1: sample_run_differ("strerror() has other words for this number on Linux");
  }
  return strerror(here);
}

void sample_run_perror(const char *about) {
  const char *words = sample_run_strerror(*sample_run_errno());
  if (about && *about) fputs(about, stderr), fputs(": ", stderr);
  fputs(words, stderr), fputc('\n', stderr);
}

// glibc leaves errno alone where there is no number.
#define CONVERT(type, call)                           \
  sample_run_follow(text), sample_run_errno();        \
  type value = call;                                  \
  if (errno == EINVAL) errno = 0

double sample_run_strtod(const char *text, char **end) { CONVERT(double, strtod(text, end)); return value; }
float sample_run_strtof(const char *text, char **end) { CONVERT(float, strtof(text, end)); return value; }

long long sample_run_strtoll(const char *text, char **end, int base) {
  CONVERT(long long, strtoll(text, end, base));
  return value;
}

long sample_run_strtol(const char *text, char **end, int base) {
  CONVERT(long, strtol(text, end, base));
  if (errno == ERANGE) sample_run_long_overflow();
  return value;
}

unsigned long sample_run_strtoul(const char *text, char **end, int base) {
  CONVERT(unsigned long, strtoul(text, end, base));
  if (errno == ERANGE) sample_run_long_overflow();
  return value;
}

long sample_run_atol(const char *text) { return sample_run_strtol(text, 0, 10); }

int sample_run_strcmp(const char *one, const char *other) {
  int order = strcmp(one, other);
  return (order > 0) - (order < 0);
}

// glibc's finds an option after a plain word too, as getopt_long does here, and has other words.
int sample_run_getopt(int count, char **words, const char *options) {
  int is_loud = opterr;
  opterr = 0;
  int found = getopt_long(count, words, options, &(struct option){0}, 0);
  opterr = is_loud;
  if (found != '?' || !is_loud || *options == ':') return found;
  const char *fault = strchr(options, optopt) ? "option requires an argument" : "invalid option";
  fprintf(stderr, "%s: %s -- '%c'\n", words[0], fault, optopt);
  return found;
}
