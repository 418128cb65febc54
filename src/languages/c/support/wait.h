// There are no other processes, so there is never one to wait for.
#pragma once
#include <errno.h>
#include <sys/types.h>

#define WIFEXITED(status) (((status) & 127) == 0)
#define WEXITSTATUS(status) ((status) >> 8 & 255)

static inline pid_t wait(int *status) { return errno = ECHILD, -1; }
static inline pid_t waitpid(pid_t process, int *status, int options) { return wait(status); }
