// Preloaded to move a program's stopwatches ahead by the seconds in the name that the symbolic link TIMER_SHIFT_LINK
// points to, so that a deadline of an hour can be tried at once. The kernel's timers do not move, so sleeps get longer.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
    static int (*next)(clockid_t, struct timespec *);
    if (!next) next = dlsym(RTLD_NEXT, "clock_gettime");
    int result = next(clock, time);
    int is_stopwatch = clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW || clock == CLOCK_MONOTONIC_COARSE ||
                       clock == CLOCK_BOOTTIME;
    if (result != 0 || !is_stopwatch) return result;
    int saved = errno;
    char target[32] = "";
    const char *link = getenv("TIMER_SHIFT_LINK");
    if (link && readlink(link, target, sizeof target - 1) > 0) time->tv_sec += atol(target);
    errno = saved;
    return result;
}
