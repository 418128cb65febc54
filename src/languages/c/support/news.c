// What a program tells the page: a list of a kind and a value, in JSON, written to a descriptor of
// its own. wasi/program.ts reads it.

#include "runtime.h"

enum { NEWS = INT32_MAX };

const Line *sample_run_line;

typedef __wasi_errno_t Write(__wasi_fd_t, const __wasi_ciovec_t *, size_t, __wasi_size_t *);
Write __real___wasi_fd_write;
static Write *deliver = __real___wasi_fd_write;

static void trace_write(const __wasi_ciovec_t *parts, size_t count);

__wasi_errno_t __wrap___wasi_fd_write(__wasi_fd_t file, const __wasi_ciovec_t *parts, size_t count,
                                      __wasi_size_t *done) {
  if (IS_TRACED && (file == STDOUT_FILENO || file == STDERR_FILENO)) trace_write(parts, count);
  return deliver(file, parts, count, done);
}

static char news[2048];
static size_t news_length;

static void add(const char *text) {
  while (*text) news[news_length++] = *text++;
}

// No item has more than three texts, so cutting each keeps it within `news`.
static void add_text(const char *text) {
  for (size_t end = news_length + sizeof news / 4; *text && news_length < end; text++) {
    if (*text == '"' || *text == '\\') add("\\");
    news[news_length++] = (uint8_t)*text < ' ' ? ' ' : *text;
  }
}

static void add_number(unsigned number) {
  if (number > 9) add_number(number / 10);
  news[news_length++] = '0' + number % 10;
}

static void add_line(const char *before, const Line *line) {
  if (!IS_TRACED || !line) return;
  add(before), add("{\"file\":\""), add_text(line->file);
  add("\",\"line\":"), add_number(line->line), add("}");
}

static void send_news(const char *end) {
  add(end);
  __wasi_size_t done;
  deliver(NEWS, &(__wasi_ciovec_t){(uint8_t *)news, news_length}, 1, &done);
  news_length = 0;
}

void sample_run_differ(const char *difference) {
  // Each is told once. There are fewer kinds than this.
  static const char *told[32];
  const char **next = told;
  for (; *next; next++)
    if (*next == difference) return;
  *next = difference;
  add("[\"difference\",\"");
  if (IS_TRACED && sample_run_line)
    add_text(sample_run_line->file), add(":"), add_number(sample_run_line->line), add(": ");
  add_text(difference), send_news("\"]");
}

// Without a message, the page words the crash itself.
void sample_run_tell_crash(const char *message, const char *more) {
  static int is_told;
  if (is_told++) return;
  sample_run_drop_held();
  add("[\"crash\",{\"message\":\""), add_text(message), add_text(more), add("\"");
  add_line(",\"source\":", sample_run_line), send_news("}]");
}

void sample_run_crash(const char *message, const char *more) {
  sample_run_tell_crash(message, more);
  __builtin_trap();
}

typedef struct Held { struct Held *next; __wasi_fd_t file; size_t length; uint8_t bytes[]; } Held;
static Held *held, **held_end = &held;

static __wasi_errno_t keep(__wasi_fd_t file, const __wasi_ciovec_t *parts, size_t count,
                           __wasi_size_t *done) {
  if (file > STDERR_FILENO && file != NEWS) return __real___wasi_fd_write(file, parts, count, done);
  for (*done = 0; count--; *done += parts++->buf_len) {
    Held *next = *held_end = malloc(sizeof(Held) + parts->buf_len);
    *next = (Held){0, file, parts->buf_len};
    memcpy(next->bytes, parts->buf, parts->buf_len);
    held_end = &next->next;
  }
  return 0;
}

void sample_run_hold(void) { deliver = keep; }
void sample_run_drop_held(void) { deliver = __real___wasi_fd_write; }

void sample_run_release(void) {
  deliver = __real___wasi_fd_write;
  for (Held *next; held; held = next) {
    __wasi_size_t done;
    deliver(held->file, &(__wasi_ciovec_t){held->bytes, held->length}, 1, &done);
    next = held->next;
    free(held);
  }
  held_end = &held;
}
