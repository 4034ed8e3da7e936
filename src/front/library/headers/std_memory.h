// The smart pointers of <memory>, and `std::function`.

namespace std {

template <class T> struct default_delete {
    typedef T Element;
    void operator()(T* owned) const { delete owned; }
};
template <class T> struct default_delete<T[]> {
    typedef T Element;
    void operator()(T* owned) const { delete[] owned; }
};

template <class T> class __smart_pointer {
  public:
    T* get() const { return __target; }
    T* operator->() const { return __target; }
    auto& operator*() const { return *__target; }
    auto& operator[](size_t index) const { return __target[index]; }
    explicit operator bool() const { return __target != nullptr; }
    bool operator==(nullptr_t) const { return !__target; }
    bool operator!=(nullptr_t) const { return __target; }

    T* __target = nullptr;
};

template <class T, class Deleter = default_delete<T>>
class unique_ptr : public __smart_pointer<typename default_delete<T>::Element> {
    typedef typename default_delete<T>::Element Element;
    Deleter __deleter;

  public:
    unique_ptr(nullptr_t = nullptr) : __deleter() {}
    explicit unique_ptr(Element* owned, Deleter deleter = Deleter()) : __deleter(deleter) {
        this->__target = owned;
    }
    unique_ptr(unique_ptr&& other) : __deleter(other.__deleter) { this->__target = other.release(); }
    template <class Derived> unique_ptr(unique_ptr<Derived>&& other) { this->__target = other.release(); }
    ~unique_ptr() { reset(); }
    unique_ptr& operator=(unique_ptr&& other) { reset(other.release()); return *this; }
    Element* release() { return std::exchange(this->__target, nullptr); }
    void reset(Element* owned = nullptr) {
        if (Element* old = std::exchange(this->__target, owned)) __deleter(old);
    }
};

template <class T, class... Arguments> unique_ptr<T> make_unique(Arguments&&... arguments) {
    typedef typename default_delete<T>::Element Element;
    if constexpr (__same<T, Element>::value)
        return unique_ptr<T>(new T(static_cast<Arguments&&>(arguments)...));
    else return unique_ptr<T>(new Element[size_t(arguments...)]());
}

struct __owner {
    long count = 1;
    virtual ~__owner() {}
};

template <class T, class Deleter> struct __owner_of : __owner {
    __owner_of(T* owned, Deleter deleter) : __owned(owned), __deleter(deleter) {}
    ~__owner_of() { __deleter(__owned); }
    T* __owned;
    Deleter __deleter;
};

template <class T> class shared_ptr : public __smart_pointer<typename default_delete<T>::Element> {
    typedef typename default_delete<T>::Element Element;

  public:
    shared_ptr(nullptr_t = nullptr) {}
    template <class Deleter = default_delete<T>>
    explicit shared_ptr(Element* owned, Deleter deleter = Deleter()) {
        this->__target = owned;
        __shared = new __owner_of<Element, Deleter>(owned, deleter);
    }
    shared_ptr(const shared_ptr& other) { __join(other); }
    template <class Derived> shared_ptr(const shared_ptr<Derived>& other) { __join(other); }
    ~shared_ptr() {
        if (__shared && --__shared->count == 0) delete __shared;
    }
    shared_ptr& operator=(shared_ptr other) {
        std::swap(this->__target, other.__target);
        std::swap(__shared, other.__shared);
        return *this;
    }
    void reset(Element* owned = nullptr) { *this = owned ? shared_ptr(owned) : shared_ptr(); }
    long use_count() const { return __shared ? __shared->count : 0; }

    template <class Other> void __join(const Other& other) {
        this->__target = other.__target;
        if ((__shared = other.__shared)) __shared->count++;
    }
    __owner* __shared = nullptr;
};

template <class T, class... Arguments> shared_ptr<T> make_shared(Arguments&&... arguments) {
    return shared_ptr<T>(new T(static_cast<Arguments&&>(arguments)...));
}

template <class Signature> class function;

// Copies share one callable.
template <class Result, class... Parameters> class function<Result(Parameters...)> {
    struct Callable {
        virtual ~Callable() {}
        virtual Result call(Parameters... arguments) = 0;
    };
    template <class F> struct Holder : Callable {
        Holder(const F& callable) : held(callable) {}
        Result call(Parameters... arguments) override { return (Result)held(arguments...); }
        F held;
    };
    shared_ptr<Callable> __callable;

  public:
    function(nullptr_t = nullptr) {}
    template <class F> function(F callable) : __callable(new Holder<F>(callable)) {}
    Result operator()(Parameters... arguments) const { return __callable->call(arguments...); }
    explicit operator bool() const { return __callable.get(); }
};

}
