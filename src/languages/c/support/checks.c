// The checks that every build has: for what crashes on Linux, and for what would differ there.

#include "runtime.h"

// The page has the words for these: they are the places of CAUSES in wasi/program.ts.
enum { UNKNOWN, OUT_OF_MEMORY, NULL_POINTER, STACK_OVERFLOW, DOUBLE_FREE };
static int cause = UNKNOWN;

NORETURN static void fail(int why) {
  cause = why;
  __builtin_trap();
}

// The stack comes first in memory and grows down. Its last 64 KB are left to the library.
static inline int is_stack_full(void) { return (intptr_t)__builtin_frame_address(0) < 65536; }

void (*sample_run_after_trap)(void);

__attribute__((noinline)) static int explain(void) {
  if (sample_run_after_trap && cause == UNKNOWN) sample_run_after_trap();
  if (IS_TRACED) sample_run_tell_crash("", "");
  return cause;
}

// The page calls this after a trap.
__attribute__((export_name("sample_run_explain"))) int sample_run_explain(void) {
  intptr_t top;
  // There may be no stack left, so the reserve is taken.
  __asm__ volatile(".globaltype __stack_pointer, i32\n"
                   "global.get __stack_pointer\nlocal.set %0\n"
                   "i32.const 65536\nglobal.set __stack_pointer" : "=r"(top));
  if (cause == UNKNOWN && top < 65536) cause = STACK_OVERFLOW;
  return explain();
}

// Each function of the program starts with this. Running off the start of memory would trap too,
// but an access out of bounds crashes the tab in Chromium's headless shell.
void __cyg_profile_func_enter_bare(void) {
  if (is_stack_full()) fail(STACK_OVERFLOW);
}

// Address 0 is ordinary memory here, so the compiler checks each pointer.
void __ubsan_handle_type_mismatch_v1_abort(void *about, uintptr_t pointer) { fail(NULL_POINTER); }

void sample_run_follow(const void *pointer) {
  if (!pointer) fail(NULL_POINTER);
}

WEAK void abort(void) { sample_run_crash("the program called abort()", ""); }

void __assert_fail(const char *condition, const char *file, int line, const char *function) {
  sample_run_crash("an assert failed: ", condition);
}

// For a function that gives an object, such as a string. Linux goes on with one made of garbage.
void sample_run_missing_return(void) { sample_run_crash("a function has ended without its return", ""); }

// How clang describes a type and a check. A value of over 32 bits is given by its address.
typedef struct { uint16_t kind, info; char name[]; } Type;
typedef struct { const char *file; uint32_t line, column; const Type *type, *other; } Check;

static int is_signed(const Type *type) { return type->info & 1; }
static int is_wide(const Type *type) { return type->info >> 1 > 5; }

void sample_run_long_overflow(void) {
  sample_run_differ("a number does not fit a long, which has 32 bits here and 64 on Linux; use long long");
}

// An unsigned number this near the top stands for a negative one, as string::npos does. Reckoning
// with it wraps around in the same way on Linux.
static int is_negative(uint32_t value) { return value >= -65536u; }

// Only long and unsigned long are checked: see recipe.ts.
void __ubsan_handle_add_overflow(const Check *check, uintptr_t left, uintptr_t right) {
  if (is_signed(check->type) || !(is_negative(left) || is_negative(right))) sample_run_long_overflow();
}

void __ubsan_handle_mul_overflow(const Check *check, uintptr_t left, uintptr_t right) {
  __ubsan_handle_add_overflow(check, left, right);
}

void __ubsan_handle_sub_overflow(const Check *check, uintptr_t left, uintptr_t right) {
  if (is_signed(check->type)) sample_run_long_overflow();
}

void __ubsan_handle_negate_overflow(const Check *check, uintptr_t value) {
  __ubsan_handle_sub_overflow(check, 0, value);
}

void __ubsan_handle_implicit_conversion(const Check *check, uintptr_t from, uintptr_t to) {
  if (!is_wide(check->type) || *(int64_t *)from != (int32_t)to) sample_run_long_overflow();
}

void __ubsan_handle_float_cast_overflow(const Check *check, uintptr_t value) {
  sample_run_differ("a number is too large for the integer that it is put in, which gives another on Linux");
}

void __ubsan_handle_shift_out_of_bounds(const Check *check, uintptr_t left, uintptr_t right) {
  sample_run_differ("a shift by more bits than the number has may give another result on Linux");
}

// The other cause is the lowest int divided by -1.
void __ubsan_handle_divrem_overflow(const Check *check, uintptr_t left, uintptr_t right) {
  int is_zero = is_wide(check->type) ? !*(int64_t *)right : !right;
  sample_run_crash(is_zero ? "division by zero" : "the result of a division is too large", "");
}

// Linux lets this pass, so a published program goes on.
static void bad_index(void) {
  if (IS_TRACED) sample_run_crash("an index is out of range for its array", "");
  sample_run_differ("an index is out of range for its array, which gives other values on Linux");
}

void __ubsan_handle_out_of_bounds(const Check *check, uintptr_t index) { bad_index(); }

void sample_run_print_double(double value) {
  if (value != value) sample_run_differ("a result is not a number, which Linux prints as nan or as -nan");
}

void sample_run_print_float(float value) { sample_run_print_double(value); }

void sample_run_print_unsigned_long(unsigned long value) {
  if (is_negative(value))
    sample_run_differ("string::npos, or a size below zero, prints as a larger number on Linux");
}

void sample_run_divide_unsigned(uint32_t value) {
  if (is_negative(value))
    sample_run_differ("a negative number is divided by a size_t, which gives another result on Linux");
}

void sample_run_print_as_long(int64_t value) {
  if (value != (long)value) sample_run_long_overflow();
}

// scanf reads each integer with this, and cuts it to size without a word.
static int has_scanned_wide;
uint64_t __real___intscan(FILE *, unsigned, int, uint64_t);
uint64_t __wrap___intscan(FILE *file, unsigned base, int takes_prefix, uint64_t limit) {
  uint64_t value = __real___intscan(file, base, takes_prefix, limit);
  has_scanned_wide |= value != (int32_t)value;
  return value;
}

// On "100ergs" this fails after the "e", where glibc gives 100. A FILE starts with its place.
typedef struct { unsigned flags; const char *next; } Scanned;
long double __real___floatscan(Scanned *, int, int);
long double __wrap___floatscan(Scanned *file, int precision, int can_go_back) {
  long double value = __real___floatscan(file, precision, can_go_back);
  if (!can_go_back && file->next && (file->next[-1] | 32) == 'e')
    sample_run_differ("scanf() on Linux takes a number whose exponent has no digits, such as 5e");
  return value;
}

int __real_vfscanf(FILE *, const char *, va_list);
int __wrap_vfscanf(FILE *file, const char *format, va_list targets) {
  sample_run_follow(file);
  has_scanned_wide = 0;
  int count = __real_vfscanf(file, format, targets);
  for (const char *at = format; has_scanned_wide && *at; at++)
    if (at[0] == '%' && at[1] == 'l' && at[2] != 'l' && at[2] != 'f') sample_run_long_overflow();
  return count;
}

static void forget_array(const void *start), trace_free(void *block);

// glibc aborts a second free of the same memory. Here the last few small blocks are held back to
// see that; of any other, the allocator's word before it tells, unless it has been merged or reused.
enum { HELD = 32, SMALL = 65536, IN_USE = 2 };
void __real_free(void *);
void __wrap_free(void *block) {
  static void *freed[HELD];
  static unsigned turn;
  if (!block) return;
  int is_free = !(((size_t *)block)[-1] & IN_USE);
  for (int n = 0; n < HELD; n++) is_free |= freed[n] == block;
  if (is_free) fail(DOUBLE_FREE);
  if (IS_TRACED) trace_free(block);
  if (malloc_usable_size(block) > SMALL) return __real_free(block);
  __real_free(freed[++turn % HELD]);
  freed[turn % HELD] = block;
}

void *__real_realloc(void *, size_t);
void *__wrap_realloc(void *block, size_t size) {
  if (IS_TRACED) forget_array(block);
  return __real_realloc(block, size);
}

// Linux promises memory freely, so a program must not quietly take its "malloc failed" branch.
void *__real_sbrk(intptr_t);
void *__wrap_sbrk(intptr_t more) {
  void *start = __real_sbrk(more);
  if (start == (void *)-1) fail(OUT_OF_MEMORY);
  return start;
}
