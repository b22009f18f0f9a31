/* Loaded into the bot with LD_PRELOAD. It stands between the bot and the disk at every flush. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* It reads through the bot's own descriptor: closing another would drop SQLite's locks. */
static void keep_copy(int file, const char *name, const char *folder) {
    char partial[PATH_MAX], whole[PATH_MAX], bytes[65536];
    snprintf(partial, sizeof partial, "%s/.%ld", folder, (long)syscall(SYS_gettid));
    snprintf(whole, sizeof whole, "%s/%s", folder, name);
    int copy = open(partial, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ssize_t size;
    for (off_t at = 0; (size = pread(file, bytes, sizeof bytes, at)) > 0; at += size)
        if (write(copy, bytes, size) != size) abort();
    close(copy);
    rename(partial, whole);
}

int fsync(int file) {
    char link[64], path[PATH_MAX] = "";
    struct stat about;
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) < 0 || fstat(file, &about)) return -1;
    const char *name = strrchr(path, '/') + 1;
    if (getenv("FLUSHED_COPIES") && S_ISREG(about.st_mode))
        keep_copy(file, name, getenv("FLUSHED_COPIES"));
    if (getenv("FLUSH_LOG")) {
        int log = open(getenv("FLUSH_LOG"), O_WRONLY | O_CREAT | O_APPEND, 0600);
        dprintf(log, "%s\n", name);
        close(log);
    }
    if (getenv("FLUSH_MS")) usleep(1000 * atoi(getenv("FLUSH_MS")));
    return 0;
}

int fdatasync(int file) { return fsync(file); }
