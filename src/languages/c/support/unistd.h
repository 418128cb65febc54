#include_next <unistd.h>

#if !defined(__EMSCRIPTEN__) && !defined(SAMPLE_RUN_FORK)
#define SAMPLE_RUN_FORK
#include <errno.h>
static inline pid_t fork(void) { return errno = ENOSYS, -1; }
#endif
