// Throwing and catching, which the compiler's own library was built without. The names and the
// tables are those of the Itanium C++ ABI. Without CATCHES, every throw ends the program.

#include <exception>
#include <new>
#include <stdexcept>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <typeinfo>

#include "runtime.h"

namespace {

// Stands before each thrown object.
struct alignas(16) Thrown {
  const std::type_info *type;
  void *(*destroy)(void *);
  const Line *line;
  // The object as the handler that was chosen sees it.
  void *adjusted;
  Thrown *caught_before;
  int handlers;
  bool is_flying;
};

Thrown *flying, *caught;

// The start of what libc++abi has behind a type_info.
struct TypeInfo {
  virtual ~TypeInfo();
  virtual void unused() const;
  virtual void also_unused() const;
  virtual bool can_catch(const std::type_info *thrown, void *&object) const;
};

// Null stands for catch (...).
bool catches(const void *handler, Thrown *thrown) {
  thrown->adjusted = thrown + 1;
  return !handler || ((const TypeInfo *)handler)->can_catch(thrown->type, thrown->adjusted);
}

// The library's demangler is larger than most programs. This knows what students throw.
const char *name_of(const std::type_info *type) {
  static const char *const known[][2] = {{"i", "int"}, {"d", "double"}, {"c", "char"}, {"b", "bool"},
                                         {"f", "float"}, {"PKc", "char const*"}};
  static char name[200];
  const char *rest = type->name();
  for (auto pair : known)
    if (!strcmp(rest, pair[0])) return pair[1];
  if (strstr(rest, "basic_string")) return "std::string";
  rest += *rest == 'N';
  if (!strncmp(rest, "St", 2)) strcpy(name, "std"), rest += strncmp(rest, "St3__2", 6) ? 2 : 6;
  for (size_t length; (length = strtoul(rest, (char **)&rest, 10)); rest += length) {
    if (strlen(name) + length + 3 < sizeof name) strncat(strcat(name, *name ? "::" : ""), rest, length);
  }
  return *name ? name : type->name();
}

// The lines on stderr are g++'s.
void tell_uncaught(const char *type, const char *what) {
  static char message[400];
  flying = 0;
  sample_run_drop_held();
  fprintf(stderr, "terminate called after throwing an instance of '%s'\n", type);
  if (what) fprintf(stderr, "  what():  %s\n", what);
  snprintf(message, sizeof message, "an exception was thrown and not caught: %s%s", type, what ? ", " : "");
  sample_run_tell_crash(message, what ? what : "");
}

void tell_uncaught(Thrown *thrown) {
  sample_run_line = thrown->line;
  bool has_what = catches(&typeid(std::exception), thrown);
  tell_uncaught(name_of(thrown->type), has_what ? ((std::exception *)thrown->adjusted)->what() : 0);
}

template <class... Values>
NORETURN void end_uncaught(Values... values) {
  tell_uncaught(values...);
  __builtin_trap();
}

NORETURN void launch(Thrown *thrown) {
#ifdef CATCHES
  thrown->is_flying = true;
  flying = thrown;
  sample_run_after_trap = [] { if (flying) tell_uncaught(flying); };
  sample_run_forget_arrays();
  // Linux runs no destructor for an exception that nothing catches. Here that is known only
  // afterwards, so what they print is held until a handler is reached.
  sample_run_hold();
  __builtin_wasm_throw(0, thrown);
#endif
  end_uncaught(thrown);
}

// A LEB128 number.
int read_number(const uint8_t *&at, bool is_signed = false) {
  int value = 0, shift = 0;
  do value |= (*at & 127) << shift, shift += 7;
  while (*at++ & 128);
  return is_signed && at[-1] & 64 ? value - (1 << shift) : value;
}

}  // namespace

extern "C" {

void *__cxa_allocate_exception(size_t size) noexcept { return (Thrown *)calloc(1, sizeof(Thrown) + size) + 1; }
void __cxa_free_exception(void *object) noexcept { free((Thrown *)object - 1); }

void __cxa_throw(void *object, std::type_info *type, void *(*destroy)(void *)) {
  Thrown *thrown = (Thrown *)object - 1;
  *thrown = {type, destroy, sample_run_line};
  launch(thrown);
}

void *__cxa_get_exception_ptr(void *thrown) noexcept { return ((Thrown *)thrown)->adjusted; }

void *__cxa_begin_catch(void *pointer) noexcept {
  Thrown *thrown = (Thrown *)pointer;
  if (thrown->handlers++ == 0) thrown->caught_before = caught, caught = thrown;
  thrown->is_flying = false;
  flying = 0;
  sample_run_release();
  return thrown->adjusted;
}

void __cxa_end_catch() {
  Thrown *thrown = caught;
  if (--thrown->handlers > 0) return;
  caught = thrown->caught_before;
  if (thrown->is_flying) return;
  if (thrown->destroy) thrown->destroy(thrown + 1);
  free(thrown);
}

NORETURN void __wrap__ZSt9terminatev() {
  if (flying || caught) end_uncaught(flying ? flying : caught);
  sample_run_crash("the program called terminate(), or used throw; with no exception", "");
}

void __cxa_rethrow() {
  if (!caught) __wrap__ZSt9terminatev();
  launch(caught);
}

// A function with handlers fills in the first two, and reads which handler is to run from the third.
struct { unsigned pad; const uint8_t *table; int selector; } __wasm_lpad_context;

int _Unwind_CallPersonality(Thrown *thrown) {
  auto &context = __wasm_lpad_context;
  context.selector = 0;
  // Each part of the table starts with a byte for its encoding, which is 255 if it is left out.
  const uint8_t *at = context.table + 1;
  if (*at++ == 255) return 0;
  int distance = read_number(at);
  auto types = (const void *const *)(at + distance);
  int length = read_number(++at);
  const uint8_t *actions = at + length;
  int first = 0;
  for (unsigned pad = 0; pad <= context.pad; pad++) read_number(at), first = read_number(at);
  if (!first) return 0;
  for (at = actions + first - 1;;) {
    int selector = read_number(at, true);
    if (selector > 0 && catches(types[-selector], thrown)) return context.selector = selector, 0;
    const uint8_t *link = at;
    int step = read_number(at, true);
    if (!step) return 0;
    at = link + step;
  }
}

}  // extern "C"
