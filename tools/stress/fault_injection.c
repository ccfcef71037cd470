/* An LD_PRELOAD library that fails chosen file-system calls of Python and SQLite alike.
   fault_injection.py builds it and sets the variables below. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

char fault_directory[4096]; /* Only calls on paths below it count. Empty disables injection. */
int call_count, first_failing_call, last_failing_call, fault_errno;

static int fail_path(const char *path) {
    if (!fault_directory[0] || strncmp(path, fault_directory, strlen(fault_directory))) return 0;
    int call = __sync_add_and_fetch(&call_count, 1);
    if (call < first_failing_call || call > last_failing_call) return 0;
    errno = fault_errno;
    return 1;
}

static int fail_fd(int fd) {
    char link[32], path[4096] = "";
    if (!fault_directory[0] || fd < 0) return 0;
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return readlink(link, path, sizeof path - 1) > 0 && fail_path(path);
}

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define WRAP(type, name, fails, error, parameters, ...) \
    type name parameters { return fails ? error : REAL(name)(__VA_ARGS__); }
#define PATH_CALL(name, ...) WRAP(int, name, fail_path(path), -1, __VA_ARGS__)
#define FD_CALL(type, name, ...) WRAP(type, name, fail_fd(fd), -1, __VA_ARGS__)
#define VARIADIC(name, type, fails) \
    int name(type first, int second, ...) { \
        va_list rest; \
        va_start(rest, second); \
        void *third = va_arg(rest, void *); \
        va_end(rest); \
        return fails(first) ? -1 : REAL(name)(first, second, third); \
    }

VARIADIC(open, const char *, fail_path)
VARIADIC(open64, const char *, fail_path)
VARIADIC(fcntl, int, fail_fd)
VARIADIC(fcntl64, int, fail_fd)
PATH_CALL(access, (const char *path, int mode), path, mode)
PATH_CALL(mkdir, (const char *path, mode_t mode), path, mode)
PATH_CALL(rename, (const char *path, const char *target), path, target)
PATH_CALL(unlink, (const char *path), path)
PATH_CALL(stat64, (const char *path, struct stat64 *out), path, out)
PATH_CALL(lstat64, (const char *path, struct stat64 *out), path, out)
FD_CALL(int, fstat64, (int fd, struct stat64 *out), fd, out)
FD_CALL(int, fsync, (int fd), fd)
FD_CALL(int, fdatasync, (int fd), fd)
FD_CALL(int, ftruncate, (int fd, off_t size), fd, size)
FD_CALL(int, ftruncate64, (int fd, off64_t size), fd, size)
FD_CALL(ssize_t, read, (int fd, void *data, size_t size), fd, data, size)
FD_CALL(ssize_t, write, (int fd, const void *data, size_t size), fd, data, size)
FD_CALL(ssize_t, pread, (int fd, void *data, size_t size, off_t at), fd, data, size, at)
FD_CALL(ssize_t, pread64, (int fd, void *data, size_t size, off64_t at), fd, data, size, at)
FD_CALL(ssize_t, pwrite, (int fd, const void *data, size_t size, off_t at), fd, data, size, at)
FD_CALL(ssize_t, pwrite64, (int fd, const void *data, size_t size, off64_t at), fd, data, size, at)
WRAP(DIR *, opendir, fail_path(path), NULL, (const char *path), path)
WRAP(struct dirent64 *, readdir64, fail_fd(dirfd(dir)), NULL, (DIR *dir), dir)
WRAP(void *, mmap64, fail_fd(fd), MAP_FAILED,
     (void *address, size_t size, int protection, int flags, int fd, off64_t at),
     address, size, protection, flags, fd, at)

/* SQLite retries a failing lock for up to 10 s. Skip its sleeps. */
int nanosleep(const struct timespec *duration, struct timespec *remaining) { return 0; }
int usleep(useconds_t duration) { return 0; }

/* A binary built against a glibc before 2.33 calls these in place of stat, lstat and fstat. */
int __xstat64(int version, const char *path, struct stat64 *out) { return stat64(path, out); }
int __lxstat64(int version, const char *path, struct stat64 *out) { return lstat64(path, out); }
int __fxstat64(int version, int fd, struct stat64 *out) { return fstat64(fd, out); }
