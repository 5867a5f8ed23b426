/* Preloaded into a server, so that it never waits for a frame: the monotonic clock of its main
   thread goes on by a fixed step each time that it is read. */

#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { STEP = 500000, SECOND = 1000000000 };

int clock_gettime(clockid_t clock, struct timespec *time) {
    static long long now = SECOND;
    static _Thread_local int is_main = -1;
    if (is_main < 0) {
        is_main = syscall(SYS_gettid) == getpid();
    }
    if (clock != CLOCK_MONOTONIC || !is_main) {
        return (int)syscall(SYS_clock_gettime, clock, time);
    }
    now += STEP;
    time->tv_sec = now / SECOND;
    time->tv_nsec = now % SECOND;
    return 0;
}
