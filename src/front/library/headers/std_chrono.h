// <chrono> and <ratio>, over the simulated clock.

namespace std {

template <long Numerator, long Denominator = 1> struct ratio {
    static constexpr long num = Numerator, den = Denominator;
};
typedef ratio<1, 1000000000> nano;
typedef ratio<1, 1000000> micro;
typedef ratio<1, 1000> milli;

namespace chrono {

template <class To, class From> constexpr To duration_cast(const From& from) {
    constexpr long up = From::period::num * To::period::den, down = From::period::den * To::period::num;
    decltype(from.count() + typename To::rep() + 0L) ticks = from.count();
    return To((typename To::rep)(up >= down ? ticks * (up / down) : ticks / (down / up + (down < up))));
}

template <class Rep, class Period = ratio<1>> struct duration {
    typedef Rep rep;
    typedef Period period;
    Rep __ticks;
    constexpr duration() : __ticks() {}
    constexpr explicit duration(Rep ticks) : __ticks(ticks) {}
    template <class R, class P>
    constexpr duration(const duration<R, P>& other) : __ticks(duration_cast<duration>(other).count()) {}
    static constexpr duration zero() { return duration(); }
    constexpr Rep count() const { return __ticks; }
    duration& operator+=(duration other) { __ticks += other.__ticks; return *this; }
    duration operator+(duration other) const { return duration(__ticks + other.__ticks); }
    duration operator-(duration other) const { return duration(__ticks - other.__ticks); }
    duration operator*(Rep factor) const { return duration(__ticks * factor); }
    duration operator/(Rep divisor) const { return duration(__ticks / divisor); }
    Rep operator/(duration other) const { return __ticks / other.__ticks; }
    bool operator<(duration other) const { return __ticks < other.__ticks; }
    bool operator>(duration other) const { return __ticks > other.__ticks; }
};

typedef duration<long, nano> nanoseconds;
typedef duration<long, micro> microseconds;
typedef duration<long, milli> milliseconds;
typedef duration<long> seconds;
typedef duration<long, ratio<60>> minutes;

struct __instant {
    nanoseconds __since;
    nanoseconds time_since_epoch() const { return __since; }
    nanoseconds operator-(__instant other) const { return __since - other.__since; }
    __instant operator+(nanoseconds later) const { return {__since + later}; }
    bool operator<(__instant other) const { return __since < other.__since; }
};
template <class Clock, class Duration = nanoseconds> using time_point = __instant;

struct steady_clock {
    typedef __instant time_point;
    typedef nanoseconds duration;
    typedef nano period;
    static __instant now() { return {nanoseconds(__nanoseconds())}; }
};
typedef steady_clock high_resolution_clock, system_clock;

}

namespace this_thread {
void sleep_for(chrono::nanoseconds length) { __elapse(length.count()); }
}

}
