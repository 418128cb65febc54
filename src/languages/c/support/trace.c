// What trace.ts makes a traced program call: its lines, loops, unset values and arrays.

#include "runtime.h"
#include "trace.h"

// Loops. Time is counted in steps, and cut into spans that grow. At the end of each, the outermost
// loop that went round in it is told: any loop around that one is only waiting for it.

// The first span is shorter than any flood, and the longest takes under a second.
enum { FIRST_SPAN = 1024, LONGEST_SPAN = 1 << 25, STEPS_PER_BYTE = 16 };
static int span = FIRST_SPAN;
struct sample_run_span sample_run_span = {.steps_left = FIRST_SPAN};
static const Line *told_loop;

static void start_span(int steps) { sample_run_span = (struct sample_run_span){.steps_left = span = steps}; }

static void end_span(void) {
  const Line *loop = sample_run_span.loop;
  if (loop != told_loop) add("[\"looping\""), add_line(",", loop), send_news("]");
  told_loop = loop;
  start_span(span < LONGEST_SPAN ? 2 * span : span);
}

// A loop in the course's code comes without a line.
void sample_run_note_loop(char *frame, const void *start) {
  const Line *loop = start ? start : sample_run_line;
  struct sample_run_span *now = &sample_run_span;
  if (loop && (frame == now->frame ? loop->line < now->line : frame > now->frame))
    now->loop = loop, now->frame = frame, now->line = loop->line;
  if (now->steps_left < 0) end_span();
}

// The page forgets the loop when input is read.
__wasi_errno_t __real___wasi_fd_read(__wasi_fd_t, const __wasi_iovec_t *, size_t, __wasi_size_t *);
__wasi_errno_t __wrap___wasi_fd_read(__wasi_fd_t file, const __wasi_iovec_t *parts, size_t count,
                                     __wasi_size_t *done) {
  static int has_ended;
  __wasi_errno_t error = __real___wasi_fd_read(file, parts, count, done);
  if (!IS_TRACED || file != STDIN_FILENO || has_ended) return error;
  has_ended = !*done;
  told_loop = 0, start_span(FIRST_SPAN);
  return error;
}

// Unset values. The byte is in no UTF-8 text, and several of it make no number that a program uses.

enum { UNSET = 0xF5, MAX_FILLED = 65536 };

void sample_run_note_unset(void) {
  sample_run_differ("a variable is used before it has a value, or after it has been freed; on Linux it may hold anything");
}

void sample_run_unset(void *start, size_t size) {
  memset(start, UNSET, size < MAX_FILLED ? size : MAX_FILLED);
}

// Far more than any sample has. After that no line is told, so a flood stays cheap.
enum { MAX_CHANGES = 50000 };

static void trace_write(const __wasi_ciovec_t *parts, size_t count) {
  static const Line *told;
  static int changes;
  const Line *line = changes < MAX_CHANGES ? sample_run_line : 0;
  if (line != told) add("[\"printing\""), add_line(",", line), send_news("]"), changes++;
  told = line;
  for (; count--; parts++) {
    sample_run_span.steps_left -= STEPS_PER_BYTE * (parts->buf_len < LONGEST_SPAN ? parts->buf_len : LONGEST_SPAN);
    if (memchr(parts->buf, UNSET, parts->buf_len)) sample_run_note_unset();
  }
}

// Arrays, by their start.

struct sample_run_array sample_run_arrays[SAMPLE_RUN_ARRAYS];
// Those on the stack, in the order of their making.
static const char *local_arrays[SAMPLE_RUN_ARRAYS];
static int local_count;

static void note_array(const char *start, size_t size) {
  SAMPLE_RUN_ARRAY(start) = (struct sample_run_array){start, size};
}

static void forget_array(const void *start) { note_array(start, 0); }

static void forget_local_arrays(int kept) {
  while (local_count > kept) forget_array(local_arrays[--local_count]);
}

void sample_run_forget_arrays(void) { if (IS_TRACED) forget_local_arrays(0); }

// The two bytes after it are trace.ts's gap. The second ends a string that lacks its own end.
void sample_run_local_array(char *start, size_t size) {
  start[size] = UNSET, start[size + 1] = 0;
  if (local_count < SAMPLE_RUN_ARRAYS) note_array(local_arrays[local_count++] = start, size);
}

void sample_run_global_array(const char *start, size_t size) { note_array(start, size); }

static size_t size_of(const char *start) {
  return SAMPLE_RUN_ARRAY(start).start == start ? SAMPLE_RUN_ARRAY(start).size : 0;
}

// After a call such as strcpy(). The newest arrays are the likely ones, and more would be slow.
void sample_run_check_gaps(void) {
  for (int n = local_count; n-- && n > local_count - 16;) {
    size_t size = size_of(local_arrays[n]);
    if (size && local_arrays[n][size] != (char)UNSET) bad_index();
  }
}

// This file is linked first, so no variable of the program comes before this one.
int sample_run_first_variable = 1;

void sample_run_note_change(void) {
  sample_run_crash("a string literal cannot be changed; keep the text in an array", "");
}

static void *new_array(void *start, size_t size) {
  if (start) note_array(start, size), sample_run_unset(start, size);
  return start;
}

void *sample_run_malloc(size_t size) { return new_array(malloc(size), size); }

// This is new[].
void *_Znam(size_t);
void *sample_run__Znam(size_t size) { return new_array(_Znam(size), size); }

void *sample_run_calloc(size_t count, size_t size) {
  void *start = calloc(count, size);
  if (start) note_array(start, count * size);
  return start;
}

// Globals have no gaps, so what lies before one may be reached rightly from the end of another.
extern char __heap_base;
void sample_run_note_access(const char *start, const char *item) {
  int is_global = start >= &__global_base && start < &__heap_base;
  if (size_of(start) && (item > start || !is_global)) bad_index();
}

// glibc keeps its own pointers at the start of a freed block.
static void trace_free(void *block) {
  forget_array(block);
  sample_run_unset(block, 8);
}

// The message is the library's: "PLACE: libc++ Hardening assertion CONDITION failed: WORDS\n".
void sample_run_misuse(const char *message) {
  static char words[200];
  const char *start = strstr(message, "failed: ");
  start = start ? start + strlen("failed: ") : message;
  memcpy(words, start, strnlen(start, sizeof words - 1));
  words[strcspn(words, "\n")] = 0;
  sample_run_crash(strstr(words, "out of bounds") ? "an index is out of range: " : "", words);
}

// Functions. On its return, the caller's line is running again.

typedef struct { const Line *line; int local_count; } Frame;

void sample_run_enter(Frame *frame) {
  *frame = (Frame){sample_run_line, local_count};
  if (--sample_run_span.steps_left < 0) end_span();
}

void sample_run_leave(const Frame *frame) {
  sample_run_line = frame->line;
  forget_local_arrays(frame->local_count);
}
