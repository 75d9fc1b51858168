// Preloaded into a program to move its calendar clock by the seconds in CLOCK_SHIFT_SECONDS, or in the name that the
// symbolic link CLOCK_SHIFT_LINK points to, which several programs can share while it changes. Timers are left alone.
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
    int result = (int)syscall(SYS_clock_gettime, clock, time);
    if (result != 0 || clock != CLOCK_REALTIME) return result;
    int saved = errno;
    char target[32] = "";
    const char *link = getenv("CLOCK_SHIFT_LINK");
    const char *shift = link && readlink(link, target, sizeof target - 1) > 0 ? target : getenv("CLOCK_SHIFT_SECONDS");
    if (shift) time->tv_sec += atol(shift);
    errno = saved;
    return result;
}
