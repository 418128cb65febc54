// Takes the place of the library's own, so that "%ld" prints a clock_t.
typedef long clock_t;
