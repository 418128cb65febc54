// Where libc++ would differ from g++'s library. Its headers for strings and streams would take
// seconds to compile, so the little that is needed of them is declared here.

#include <errno.h>
#include <float.h>
#include <limits.h>
#include <stdarg.h>

namespace {

// A short string is kept in place, with its size in the last byte.
struct String {
  const char *far;
  size_t far_size, capacity;
  bool is_far() const { return capacity >> 31; }
  size_t size() const { return is_far() ? far_size : capacity >> 24; }
  const char *data() const { return is_far() ? far : (const char *)this; }
};

// The latest call that was given a position: see mend.ts.
struct { const char *name; const void *object; size_t position, size; } latest;

#ifdef CATCHES
#define THROW(type, what) throw std::type(what)
#else
#define THROW(type, what) end_uncaught("std::" #type, what)
#endif

const char *other_words(const char *what) {
  sample_run_differ("what() of this exception has other words with g++");
  return what;
}

bool is(const char *one, const char *other) { return one && !strcmp(one, other); }

// "stoi: no conversion" is "stoi" with g++.
const char *function_in(const char *what) {
  static char name[8];
  return strncmp(what, "sto", 3) ? 0 : strncat(strcpy(name, ""), what, strcspn(what, ":"));
}

const char *out_of_range_words(const char *what) {
  static char words[160];
  auto [name, object, position, size] = latest;
  latest.name = 0;
  // A position below zero has wrapped around, to a larger number on Linux.
  unsigned long long wide = (long)position;
  const char *form = "%s: __n (which is %llu) >= this->size() (which is %zu)";
  char method[32];
  if (is(what, "stol: out of range") || is(what, "stoul: out of range")) sample_run_long_overflow();
  if (function_in(what)) return function_in(what);
  if (!strncmp(what, "map::at", 7)) return "map::at";
  if (!strncmp(what, "unordered_map::at", 17)) return "_Map_base::at";
  if (is(what, "vector") && is(name, "vector") && size) {
    size = (((char **)object)[1] - ((char **)object)[0]) / size;
    strcpy(method, "vector::_M_range_check");
  } else if (is(what, "array::at") && is(name, "array")) {
    form = "%s: __n (which is %llu) >= _Nm (which is %zu)";
    strcpy(method, what);
  } else if (is(what, "basic_string") && name && !is(name, "vector") && !is(name, "array")) {
    size = ((const String *)object)->size();
    if (position < size) return other_words(what);
    if (!is(name, "at")) form = "%s: __pos (which is %llu) > this->size() (which is %zu)";
    // g++ inserts a text by replacing none.
    strcat(strcpy(method, "basic_string::"), is(name, "insert") ? "replace" : name);
  } else return other_words(what);
  snprintf(words, sizeof words, form, method, wide, size);
  return words;
}

struct StreamBuffer {
  virtual ~StreamBuffer();
  virtual void imbue(), setbuf(), seekoff(), seekpos(), sync(), showmanyc(), xsgetn();
  virtual int underflow(), uflow();
  void *locale;
  char *start, *next, *end;
  int peek() { return next < end ? (uint8_t)*next : underflow(); }
  void skip() { next < end ? (void)next++ : (void)uflow(); }
};

enum { AT_END = 2, FAILED = 4 };

// libc++ would also take the letters of "0x1F", "inf" and "nan", and so fail on "98.6F".
template <class Number>
StreamBuffer *read_fraction(StreamBuffer *in, unsigned &state, Number &value,
                            Number convert(const char *, char **), Number highest) {
  // Room for the 309 digits of the largest double, and more than can matter after the point.
  char text[800], *to = text, *end;
  auto takes = [&](const char *wanted) {
    int next = in ? in->peek() : EOF;
    if (next == EOF) in = 0;
    if (next <= 0 || !strchr(wanted, next)) return false;
    if (to < text + sizeof text - 1) *to++ = next;
    return in->skip(), true;
  };
  auto takes_digits = [&] {
    bool any = false;
    while (takes("0123456789")) any = true;
    return any;
  };
  takes("+-");
  bool has_digits = takes_digits();
  if (takes(".")) has_digits |= takes_digits();
  if (has_digits && takes("eE")) takes("+-"), takes_digits();
  *to = 0;
  int error = errno;
  value = convert(text, &end);
  errno = error;
  if (end == text || *end) value = 0, state = FAILED;
  else if (value > highest || value < -highest) value = value < 0 ? -highest : highest, state = FAILED;
  if (!in) state |= AT_END;
  return in;
}

int compare(const String *one, const char *other, size_t size) {
  int order = memcmp(one->data(), other, one->size() < size ? one->size() : size);
  return order ? order : one->size() - size;
}

}  // namespace

extern "C" {

#define READ_FRACTION(letter, Number, convert, highest)                                            \
  StreamBuffer *_ZNKSt3__27num_getIcNS_19istreambuf_iteratorIcNS_11char_traitsIcEEEEE6do_getES4_S4_RNS_8ios_baseERjR##letter( \
      void *, StreamBuffer *in, void *, void *, unsigned &state, Number &value) {                  \
    return read_fraction<Number>(in, state, value, convert, highest);                              \
  }
READ_FRACTION(f, float, strtof, FLT_MAX)
READ_FRACTION(d, double, strtod, DBL_MAX)
READ_FRACTION(e, long double, strtold, LDBL_MAX)

// These are `stream >> number`. One that is too large gives the limit.
void *_ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsERl(void *, long &);
void *sample_run_read_long(void *stream, long &value) {
  _ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsERl(stream, value);
  if (value == LONG_MAX || value == LONG_MIN) sample_run_long_overflow();
  return stream;
}

void *_ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsERm(void *, unsigned long &);
void *sample_run_read_unsigned_long(void *stream, unsigned long &value) {
  _ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsERm(stream, value);
  if (value == ULONG_MAX) sample_run_long_overflow();
  return stream;
}

// Where one string starts with the other, g++ gives the difference of their sizes.
int sample_run_compare_strings(const String *one, const String *other) {
  return compare(one, other->data(), other->size());
}

int sample_run_compare_with_text(const String *one, const char *other) {
  return compare(one, other, strlen(other));
}

void sample_run_position(const char *name, const void *object, size_t position, size_t size) {
  latest = {name, object, position, size};
}

void sample_run_out_of_range(const char *what) { THROW(out_of_range, out_of_range_words(what)); }
void sample_run_length_error(const char *what) { THROW(length_error, other_words(what)); }

#ifdef CATCHES
struct ErrorCode { int value; const void *category; };
const void *_ZNSt3__217iostream_categoryEv();
std::runtime_error *_ZNSt3__28ios_base7failureC1EPKcRKNS_10error_codeE(void *, const char *, const ErrorCode &);
void *_ZNSt3__28ios_base7failureD1Ev(void *);
extern std::type_info _ZTINSt3__28ios_base7failureE;
#endif

}  // extern "C"

NORETURN static void throw_stream_failure(const char *what) {
#ifdef CATCHES
  void *failure = __cxa_allocate_exception(sizeof(std::runtime_error) + sizeof(ErrorCode));
  ErrorCode code = {1, _ZNSt3__217iostream_categoryEv()};
  *_ZNSt3__28ios_base7failureC1EPKcRKNS_10error_codeE(failure, "", code) = std::runtime_error(what);
  __cxa_throw(failure, &_ZTINSt3__28ios_base7failureE, _ZNSt3__28ios_base7failureD1Ev);
#endif
  end_uncaught("std::__ios_failure", what);
}

// Where the library's compiled part would throw, it calls this with "TYPE was thrown in ...".
extern "C" void _ZNSt3__222__libcpp_verbose_abortEPKcz(const char *format, ...) {
  va_list values;
  va_start(values, format);
  if (strstr(format, "%i")) va_arg(values, int);
  const char *what = strstr(format, "%s") ? va_arg(values, const char *) : format;
  auto names = [&](const char *type) { return !strncmp(format, type, strlen(type)); };
  if (names("out_of_range")) sample_run_out_of_range(what);
  if (names("length_error")) sample_run_length_error(what);
  if (names("invalid_argument")) THROW(invalid_argument, function_in(what) ?: other_words(what));
  if (names("runtime_error")) THROW(runtime_error, other_words(what));
  if (names("ios_base::failure")) throw_stream_failure("basic_ios::clear: iostream error");
#ifdef CATCHES
  if (names("bad_alloc")) throw std::bad_alloc();
  if (names("bad_cast")) throw std::bad_cast();
#endif
  sample_run_differ("the library's exception cannot be caught here");
  sample_run_crash("the C++ library failed: ", what);
}

// For a dynamic_cast of a reference.
#ifdef CATCHES
extern "C" void __wrap___cxa_bad_cast() { throw std::bad_cast(); }
#else
extern "C" void __wrap___cxa_bad_cast() { end_uncaught("std::bad_cast", "std::bad_cast"); }
#endif
