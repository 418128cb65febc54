// The part of linux.c for Emscripten, whose library needs JavaScript for files and sleeps.

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>

enum { FOLDER = 3, LISTINGS = 256 };

// How far each open folder has been listed.
static __wasi_dircookie_t listed[LISTINGS];

static int result_of(__wasi_errno_t error) { return error ? (errno = error, -1) : 0; }

static int open_path(const char *path, int flags) {
  __wasi_oflags_t how = (flags & O_CREAT ? __WASI_OFLAGS_CREAT : 0) |
                        (flags & O_DIRECTORY ? __WASI_OFLAGS_DIRECTORY : 0) |
                        (flags & O_EXCL ? __WASI_OFLAGS_EXCL : 0) |
                        (flags & O_TRUNC ? __WASI_OFLAGS_TRUNC : 0);
  __wasi_rights_t rights = ((flags & O_ACCMODE) != O_WRONLY ? __WASI_RIGHTS_FD_READ : 0) |
                           ((flags & O_ACCMODE) != O_RDONLY ? __WASI_RIGHTS_FD_WRITE : 0);
  __wasi_fdflags_t appends = flags & O_APPEND ? __WASI_FDFLAGS_APPEND : 0;
  __wasi_fd_t file;
  int error = __wasi_path_open(FOLDER, 0, path, strlen(path), how, rights, 0, appends, &file);
  if (error) return -error;
  if (flags & O_DIRECTORY) listed[file % LISTINGS] = 0;
  return file;
}

// Older releases call the first, newer ones the second.
int __syscall_open(const char *path, int flags, ...) { return open_path(path, flags); }
int __syscall_openat(int folder, const char *path, int flags, ...) { return open_path(path, flags); }

// For freopen(), which closes `from` next.
int __syscall_dup3(int from, int to, int flags) { return __wasi_fd_renumber(from, to) ? -EBADF : to; }

// Gives a folder's next entry.
int __syscall_getdents64(int folder, struct dirent *entry, size_t room) {
  struct { __wasi_dirent_t head; char name[NAME_MAX]; } found;
  __wasi_dircookie_t *place = &listed[folder % LISTINGS];
  __wasi_size_t size;
  int error = __wasi_fd_readdir(folder, (uint8_t *)&found, sizeof found, *place, &size);
  if (error || size == 0) return -error;
  *place = found.head.d_next;
  int type = found.head.d_type == __WASI_FILETYPE_DIRECTORY ? DT_DIR : DT_REG;
  *entry = (struct dirent){.d_ino = 1, .d_reclen = sizeof *entry, .d_type = type};
  memcpy(entry->d_name, found.name, found.head.d_namlen < NAME_MAX ? found.head.d_namlen : NAME_MAX);
  return sizeof *entry;
}

int __syscall_getcwd(char *path, size_t room) { return room < 2 ? -ERANGE : (strcpy(path, "/"), 2); }

WEAK int unlink(const char *path) {
  return result_of(__wasi_path_unlink_file(FOLDER, path, strlen(path)));
}

WEAK int rmdir(const char *path) {
  return result_of(__wasi_path_remove_directory(FOLDER, path, strlen(path)));
}

WEAK int remove(const char *path) {
  int result = unlink(path);
  return result && errno == EISDIR ? rmdir(path) : result;
}

WEAK int rename(const char *from, const char *to) {
  return result_of(__wasi_path_rename(FOLDER, from, strlen(from), FOLDER, to, strlen(to)));
}

WEAK int mkdir(const char *path, mode_t mode) {
  return result_of(__wasi_path_create_directory(FOLDER, path, strlen(path)));
}

WEAK int stat(const char *path, struct stat *found) {
  __wasi_filestat_t file;
  if (result_of(__wasi_path_filestat_get(FOLDER, 0, path, strlen(path), &file))) return -1;
  mode_t kind = file.filetype == __WASI_FILETYPE_DIRECTORY ? S_IFDIR | 0755 : S_IFREG | 0644;
  *found = (struct stat){.st_ino = file.ino, .st_mode = kind, .st_size = file.size, .st_nlink = 1};
  return 0;
}

WEAK int lstat(const char *path, struct stat *found) { return stat(path, found); }
WEAK int access(const char *path, int mode) { return stat(path, &(struct stat){0}); }

// The library's own sleep is a loop around the clock.
WEAK int nanosleep(const struct timespec *time, struct timespec *rest) {
  if (time->tv_sec < 0 || time->tv_nsec < 0) return errno = EINVAL, -1;
  int64_t nanoseconds = time->tv_sec * 1000000000LL + time->tv_nsec;
  // A WASI subscription to the monotonic clock; the headers disagree on the names of its fields.
  uint64_t subscription[6] = {0, __WASI_EVENTTYPE_CLOCK, 1, nanoseconds};
  __wasi_event_t event;
  __wasi_size_t count;
  nanoseconds_slept += nanoseconds;
  return __wasi_poll_oneoff((void *)subscription, &event, 1, &count) ? -1 : 0;
}

static int sleep_for(unsigned seconds, long nanoseconds) {
  return nanosleep(&(struct timespec){seconds, nanoseconds}, 0);
}

WEAK unsigned sleep(unsigned seconds) { return sleep_for(seconds, 0); }
WEAK int usleep(unsigned time) { return sleep_for(time / 1000000, time % 1000000 * 1000); }

WEAK int getentropy(void *bytes, size_t count) { return result_of(__wasi_random_get(bytes, count)); }

// The library's own would look like exit(1).
void __wrap_abort(void) { __builtin_trap(); }
