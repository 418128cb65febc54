// What trace.ts makes a traced program call: its lines, loops, unset values and arrays.

#include "runtime.h"

// Loops. Time is counted in steps, and cut into spans that grow. At the end of each, the outermost
// loop that went round in it is told: any loop around that one is only waiting for it.

// The first span is shorter than any flood, and the longest takes under a second.
enum { FIRST_SPAN = 1024, LONGEST_SPAN = 1 << 25, STEPS_PER_BYTE = 16 };
static int span = FIRST_SPAN, steps_left = FIRST_SPAN;
static const Line *outermost, *told_loop;
static uintptr_t outermost_frame;

static void start_span(int steps) {
  steps_left = span = steps;
  outermost = 0, outermost_frame = 0;
}

__attribute__((noinline)) static void end_span(void) {
  if (outermost != told_loop) add("[\"looping\""), add_line(",", outermost), send_news("]");
  told_loop = outermost;
  start_span(span < LONGEST_SPAN ? 2 * span : span);
}

// A caller's frame is higher, and in one function an outer loop starts earlier. A loop in the
// course's code comes without a line.
void sample_run_loop(uintptr_t frame, const Line *loop) {
  if (!loop) loop = sample_run_line;
  if (loop && (frame > outermost_frame || (frame == outermost_frame && loop->line < outermost->line)))
    outermost = loop, outermost_frame = frame;
  if (--steps_left < 0) end_span();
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

static void use_unset(void) {
  sample_run_differ("a variable is used before it has a value, or after it has been freed; on Linux it may hold anything");
}

void sample_run_unset(void *start, size_t size) {
  memset(start, UNSET, size < MAX_FILLED ? size : MAX_FILLED);
}

// Gives 0 for an unset value, which is what Linux most often has.
#define USE(name, type, bits)                                    \
  type sample_run_use_##name(type value) {                       \
    union { type value; bits all; } both = {value};              \
    return both.all == (bits)0xF5F5F5F5F5F5F5F5 ? use_unset(), (type)0 : value; \
  }
USE(i8, uint8_t, uint8_t)
USE(i16, uint16_t, uint16_t)
USE(i32, uint32_t, uint32_t)
USE(i64, uint64_t, uint64_t)
USE(float, float, uint32_t)
USE(double, double, uint64_t)
USE(ptr, void *, uint32_t)

// Far more than any sample has. After that no line is told, so a flood stays cheap.
enum { MAX_CHANGES = 50000 };

static void trace_write(const __wasi_ciovec_t *parts, size_t count) {
  static const Line *told;
  static int changes;
  const Line *line = changes < MAX_CHANGES ? sample_run_line : 0;
  if (line != told) add("[\"printing\""), add_line(",", line), send_news("]"), changes++;
  told = line;
  for (; count--; parts++) {
    steps_left -= STEPS_PER_BYTE * (parts->buf_len < LONGEST_SPAN ? parts->buf_len : LONGEST_SPAN);
    if (memchr(parts->buf, UNSET, parts->buf_len)) use_unset();
  }
}

// Arrays, by their start. One may take another's place in the table, which only loses a check.

enum { ARRAYS = 4093 };
static struct { const char *start; size_t size; } arrays[ARRAYS];
// Those on the stack, in the order of their making.
static const char *local_arrays[ARRAYS];
static int local_count;

static void note_array(const char *start, size_t size) {
  arrays[(uintptr_t)start % ARRAYS].start = start;
  arrays[(uintptr_t)start % ARRAYS].size = size;
}

static void forget_array(const void *start) { note_array(start, 0); }

static void forget_local_arrays(int kept) {
  while (local_count > kept) forget_array(local_arrays[--local_count]);
}

void sample_run_forget_arrays(void) { if (IS_TRACED) forget_local_arrays(0); }

// The two bytes after it are trace.ts's gap. The second ends a string that lacks its own end.
void sample_run_local_array(char *start, size_t size) {
  start[size] = UNSET, start[size + 1] = 0;
  if (local_count < ARRAYS) note_array(local_arrays[local_count++] = start, size);
}

void sample_run_global_array(const char *start, size_t size) { note_array(start, size); }

static size_t size_of(const char *start) {
  return arrays[(uintptr_t)start % ARRAYS].start == start ? arrays[(uintptr_t)start % ARRAYS].size : 0;
}

// After a call such as strcpy(). The newest arrays are the likely ones, and more would be slow.
void sample_run_check_gaps(void) {
  for (int n = local_count; n-- && n > local_count - 16;) {
    size_t size = size_of(local_arrays[n]);
    if (size && local_arrays[n][size] != (char)UNSET) bad_index();
  }
}

// Memory has the stack, then constants, then other globals, and then the heap.
extern char __global_base, __heap_base;

void sample_run_change(const char *item) {
  if (item >= &__global_base && item < (char *)&span)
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
void sample_run_access(const char *start, const char *item) {
  size_t size = size_of(start);
  if (size && (size_t)(item - start) >= size && (item > start || start < &__global_base || start >= &__heap_base))
    bad_index();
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
  if (--steps_left < 0) end_span();
}

void sample_run_leave(const Frame *frame) {
  sample_run_line = frame->line;
  forget_local_arrays(frame->local_count);
}
