// <thread> and <mutex>. A thread runs to its end as it is made, so there is nothing to wait for.

namespace std {

struct thread {
    thread() {}
    template <class F, class... Arguments> explicit thread(F body, Arguments&&... arguments) {
        __note("host threads run one after another here, each as it is made");
        body(arguments...);
    }
    static unsigned hardware_concurrency() { return 1; }
    bool joinable() const { return true; }
    void join() {}
    void detach() {}
};

struct mutex {
    void lock() {}
    void unlock() {}
};

template <class Mutex> struct lock_guard {
    explicit lock_guard(Mutex&) {}
};

}
