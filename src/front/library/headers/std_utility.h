// <utility>, <tuple>, <functional>, <memory>, <optional> and <stdexcept>.

namespace std {

template <class T> constexpr remove_reference_t<T>&& move(T&& value) {
    return static_cast<remove_reference_t<T>&&>(value);
}
template <class T> constexpr T&& forward(remove_reference_t<T>& value) { return static_cast<T&&>(value); }

template <class T> void swap(T& a, T& b) {
    T kept = static_cast<T&&>(a);
    a = static_cast<T&&>(b);
    b = static_cast<T&&>(kept);
}

template <class T, class U> T exchange(T& slot, U value) {
    T old = static_cast<T&&>(slot);
    slot = static_cast<U&&>(value);
    return old;
}

template <class A, class B> struct pair {
    typedef A first_type;
    typedef B second_type;
    A first;
    B second;
    constexpr pair() : first(), second() {}
    constexpr pair(const A& a, const B& b) : first(a), second(b) {}
    template <class C, class D>
    constexpr pair(const pair<C, D>& other) : first(other.first), second(other.second) {}
    bool operator==(const pair& other) const { return first == other.first && second == other.second; }
    bool operator!=(const pair& other) const { return !(*this == other); }
    bool operator<(const pair& other) const {
        return first < other.first || (!(other.first < first) && second < other.second);
    }
    bool operator>(const pair& other) const { return other < *this; }
};
template <class A, class B> constexpr pair<A, B> make_pair(A a, B b) { return pair<A, B>(a, b); }

// A tuple's members are plain and public, as structured bindings need.
template <class... Types> struct tuple;
template <class A> struct tuple<A> { A first; };
template <class A, class B> struct tuple<A, B> {
    A first;
    B second;
    template <class Other> void operator=(const Other& other) { first = other.first, second = other.second; }
};
template <class A, class B, class C> struct tuple<A, B, C> {
    A first;
    B second;
    C third;
    template <class Other> void operator=(const Other& other) {
        first = other.first, second = other.second, third = other.third;
    }
};
template <class A, class B, class C, class D> struct tuple<A, B, C, D> {
    A first;
    B second;
    C third;
    D fourth;
};
template <class... Types> constexpr tuple<Types...> make_tuple(Types... values) { return {values...}; }
template <class... Types> constexpr tuple<Types&...> tie(Types&... variables) { return {variables...}; }

template <size_t Index, class Tuple> constexpr auto& get(Tuple&& values) {
    if constexpr (Index == 0) return values.first;
    else if constexpr (Index == 1) return values.second;
    else if constexpr (Index == 2) return values.third;
    else return values.fourth;
}

#define FUNCTOR(name, op) \
    template <class T = void> struct name { \
        constexpr auto operator()(const T& a, const T& b) const { return a op b; } \
    }; \
    template <> struct name<void> { \
        template <class A, class B> constexpr auto operator()(const A& a, const B& b) const { \
            return a op b; \
        } \
    };
FUNCTOR(plus, +) FUNCTOR(minus, -) FUNCTOR(multiplies, *) FUNCTOR(divides, /)
FUNCTOR(less, <) FUNCTOR(greater, >) FUNCTOR(less_equal, <=) FUNCTOR(greater_equal, >=) FUNCTOR(equal_to, ==)

template <class T> T& ref(T& value) { return value; }

template <class F, class... Bound> auto bind(F callable, Bound... bound) {
    return [=]() mutable { return callable(bound...); };
}

class exception {
  public:
    virtual ~exception() {}
    virtual const char* what() const noexcept { return "std::exception"; }
};

class __message_error : public exception {
  public:
    __message_error(const char* text) : __text(strdup(text)) {}
    const char* what() const noexcept override { return __text; }

  private:
    const char* __text;
};

#define EXCEPTION(name, Base) \
    struct name : Base { \
        explicit name(const char* text = "std::" #name) : Base(text) {} \
        template <class Text, class = decltype(declval<Text>().c_str())> \
        explicit name(const Text& text) : Base(text.c_str()) {} \
    };
EXCEPTION(runtime_error, __message_error) EXCEPTION(logic_error, __message_error)
EXCEPTION(bad_alloc, __message_error)
EXCEPTION(invalid_argument, logic_error) EXCEPTION(out_of_range, logic_error)
EXCEPTION(length_error, logic_error)
EXCEPTION(bad_array_new_length, bad_alloc) EXCEPTION(domain_error, logic_error)
EXCEPTION(overflow_error, runtime_error) EXCEPTION(range_error, runtime_error)

void terminate() { __fail("the program calls `std::terminate`"); }

size_t __checked_index(size_t index, size_t size) {
    if (index >= size) throw out_of_range("an index is out of range");
    return index;
}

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

struct nullopt_t {};
constexpr nullopt_t nullopt = {};

template <class T> class optional {
    T __value = T();
    bool __is_set = false;

  public:
    optional(nullopt_t = nullopt) {}
    optional(const T& value) : __value(value), __is_set(true) {}
    bool has_value() const { return __is_set; }
    explicit operator bool() const { return __is_set; }
    T& operator*() const { return (T&)__value; }
    T* operator->() const { return &**this; }
    T value_or(T other) const { return __is_set ? __value : other; }
    T& value() const {
        if (!__is_set) throw logic_error("bad optional access");
        return **this;
    }
};

}
