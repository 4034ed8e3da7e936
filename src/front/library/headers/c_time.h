// Clocks. They all read simulated time, which starts at the same moment in every run.

[[intrinsic("clock")]] long long __cycles();
[[intrinsic("elapse")]] long __elapse(long nanoseconds);

typedef long time_t;
typedef long clock_t;
typedef int clockid_t;
typedef long suseconds_t;
struct timeval { time_t tv_sec; long tv_usec; };
struct timezone { int tz_minuteswest, tz_dsttime; };
struct timespec { time_t tv_sec; long tv_nsec; };
enum {
    CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID, CLOCK_MONOTONIC_RAW
};

constexpr time_t __start_seconds = 1767225600;

// Reading takes a microsecond, so that no interval is empty.
long __nanoseconds() {
    __note("times that the program measures are simulated: they come from estimates, not from a GPU");
    return __elapse(1000);
}

long long clock64() { return __cycles(); }
clock_t clock() { return __builtin_is_device() ? __cycles() : __nanoseconds() / 1000; }
double omp_get_wtime() { return __nanoseconds() * 1e-9; }
double difftime(time_t end, time_t start) { return end - start; }

time_t time(time_t* copy) {
    __note("the date is the same in every run here, and so are random numbers seeded from it");
    time_t now = __start_seconds + __elapse(1000) / 1000000000;
    if (copy) *copy = now;
    return now;
}

int clock_gettime(clockid_t source, timespec* now) {
    long nanoseconds = __nanoseconds();
    now->tv_sec = (source == CLOCK_REALTIME ? __start_seconds : 0) + nanoseconds / 1000000000;
    now->tv_nsec = nanoseconds % 1000000000;
    return 0;
}

int gettimeofday(timeval* now, void* zone) {
    long microseconds = __nanoseconds() / 1000;
    now->tv_sec = __start_seconds + microseconds / 1000000;
    now->tv_usec = microseconds % 1000000;
    return 0;
}

void timersub(const timeval* end, const timeval* start, timeval* interval) {
    long microseconds = (end->tv_sec - start->tv_sec) * 1000000 + end->tv_usec - start->tv_usec;
    *interval = {microseconds / 1000000, microseconds % 1000000};
}

unsigned sleep(unsigned seconds) { __elapse(seconds * 1000000000L); return 0; }
int usleep(unsigned microseconds) { __elapse(microseconds * 1000L); return 0; }
int nanosleep(const timespec* length, timespec* left) {
    __elapse(length->tv_sec * 1000000000 + length->tv_nsec);
    return 0;
}
