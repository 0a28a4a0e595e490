// Linked beside the write-up's program, which has no seed, no counter and no end. It gives $SEED as the
// time of day, counts the calls of the one instrumented function (the scorer), and stops after $CAP seconds.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <unistd.h>

static volatile long scored;

static void finish(int) {
    dprintf(STDOUT_FILENO, "scored %ld\n", scored);
    _exit(0);
}

extern "C" {
void __cyg_profile_func_enter(void *, void *) { scored = scored + 1; }
void __cyg_profile_func_exit(void *, void *) {}

time_t __wrap_time(time_t *) {
    signal(SIGALRM, finish);
    alarm(atoi(getenv("CAP")));
    return atol(getenv("SEED"));
}
}
