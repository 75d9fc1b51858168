// Preloaded into a service to move its calendar clock by CLOCK_SHIFT_SECONDS. Its timers are left alone.
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
    int result = (int)syscall(SYS_clock_gettime, clock, time);
    const char *shift = clock == CLOCK_REALTIME ? getenv("CLOCK_SHIFT_SECONDS") : NULL;
    if (result == 0 && shift) time->tv_sec += atol(shift);
    return result;
}
