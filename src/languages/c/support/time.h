#include_next <time.h>

// As on Linux, where programs count on the value.
#undef CLOCKS_PER_SEC
#define CLOCKS_PER_SEC 1000000L
