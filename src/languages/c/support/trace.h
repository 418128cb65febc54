// The part of trace.c that runs at nearly every step. Each source of a traced build starts with
// this, so that it is inlined: as calls, it would make a program ten times slower. Its names begin
// with "sample_run_", since the program sees them.
#ifndef SAMPLE_RUN_TRACE
#define SAMPLE_RUN_TRACE
#pragma clang system_header

#ifdef __cplusplus
extern "C" {
#endif

// One array may take another's place in the table, which only loses a check.
#define SAMPLE_RUN_ARRAYS 4096
#define SAMPLE_RUN_ARRAY(start) sample_run_arrays[(unsigned)(start) / 4 % SAMPLE_RUN_ARRAYS]
extern struct sample_run_array { const char *start; unsigned size; } sample_run_arrays[];

// The outermost loop that has gone round in this span of time, and the steps until the span ends.
extern struct sample_run_span { const void *loop; char *frame; int line, steps_left; } sample_run_span;

extern char __global_base;
extern int sample_run_first_variable;

void sample_run_note_loop(char *frame, const void *loop);
void sample_run_note_unset(void);
void sample_run_note_access(const char *start, const char *item);
__attribute__((noreturn)) void sample_run_note_change(void);

#ifndef IS_SUPPORT
#define SAMPLE_RUN_INLINE(type, name, parameters)                          \
  static type sample_run_##name parameters __asm__("sample_run_" #name);  \
  __attribute__((used, always_inline, no_instrument_function)) static type sample_run_##name parameters

// A caller's frame is higher, and in one function an outer loop starts earlier. `start` is a Line.
SAMPLE_RUN_INLINE(void, loop, (char *sample_run_frame, const void *sample_run_start)) {
  if (--sample_run_span.steps_left < 0 || sample_run_frame > sample_run_span.frame ||
      (sample_run_frame == sample_run_span.frame &&
       (!sample_run_start || ((const int *)sample_run_start)[1] < sample_run_span.line)))
    sample_run_note_loop(sample_run_frame, sample_run_start);
}

// Gives 0 for an unset value, which is what Linux most often has.
#define SAMPLE_RUN_USE(name, type, bits)                                         \
  SAMPLE_RUN_INLINE(type, use_##name, (type sample_run_value)) {                 \
    if (__builtin_bit_cast(bits, sample_run_value) != (bits)0xF5F5F5F5F5F5F5F5) return sample_run_value; \
    return sample_run_note_unset(), (type)0;                                     \
  }
SAMPLE_RUN_USE(i8, unsigned char, unsigned char)
SAMPLE_RUN_USE(i16, unsigned short, unsigned short)
SAMPLE_RUN_USE(i32, unsigned, unsigned)
SAMPLE_RUN_USE(i64, unsigned long long, unsigned long long)
SAMPLE_RUN_USE(float, float, unsigned)
SAMPLE_RUN_USE(double, double, unsigned long long)
SAMPLE_RUN_USE(ptr, void *, unsigned)

SAMPLE_RUN_INLINE(void, access, (const char *sample_run_start, const char *sample_run_item)) {
  if (SAMPLE_RUN_ARRAY(sample_run_start).start == sample_run_start &&
      (unsigned)(sample_run_item - sample_run_start) >= SAMPLE_RUN_ARRAY(sample_run_start).size)
    sample_run_note_access(sample_run_start, sample_run_item);
}

// Memory has the stack, then constants, then other globals, and then the heap.
SAMPLE_RUN_INLINE(void, change, (const char *sample_run_item)) {
  if (sample_run_item >= &__global_base && sample_run_item < (char *)&sample_run_first_variable)
    sample_run_note_change();
}
#endif

#ifdef __cplusplus
}
#endif
#endif
