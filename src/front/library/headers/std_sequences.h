// <array> and <vector>, and the containers that are built on a vector. Their iterators are pointers.

namespace std {

// What every container of neighbouring elements has, given `data()` and `size()`.
#define SEQUENCE \
    typedef T value_type; \
    typedef size_t size_type; \
    typedef T* iterator; \
    typedef const T* const_iterator; \
    constexpr bool empty() const { return size() == 0; } \
    constexpr const T* cbegin() const { return data(); } \
    constexpr const T* cend() const { return data() + size(); } \
    ACCESSORS() \
    ACCESSORS(const)
#define ACCESSORS(constness) \
    constexpr constness T* begin() constness { return data(); } \
    constexpr constness T* end() constness { return data() + size(); } \
    constexpr constness T& operator[](size_t index) constness { return data()[index]; } \
    constness T& at(size_t index) constness { return data()[__checked_index(index, size())]; } \
    constness T& front() constness { return *data(); } \
    constness T& back() constness { return data()[size() - 1]; } \
    __reverse_iterator<constness T> rbegin() constness { return {end()}; } \
    __reverse_iterator<constness T> rend() constness { return {data()}; }

template <class T> bool __same_elements(const T* a, size_t a_count, const T* b, size_t b_count) {
    for (size_t i = 0; a_count == b_count && i < a_count; i++)
        if (!(a[i] == b[i])) return false;
    return a_count == b_count;
}

template <class T, size_t N> struct array {
    T __elements[N];
    constexpr T* data() { return __elements; }
    constexpr const T* data() const { return __elements; }
    constexpr size_t size() const { return N; }
    SEQUENCE
    void fill(const T& value) { std::fill(begin(), end(), value); }
    bool operator==(const array& other) const { return __same_elements(data(), N, other.data(), N); }
    bool operator!=(const array& other) const { return !(*this == other); }
};

template <class T> struct allocator {
    typedef T value_type;
    T* allocate(size_t count) { return (T*)__new(count * sizeof(T)); }
    void deallocate(T* elements, size_t count) { __delete(elements); }
};

template <class T, class Allocator = allocator<T>> class vector {
    T* __data = nullptr;
    size_t __size = 0, __capacity = 0;

    template <class A, class B> void __append(A first, B last) {
        if constexpr (__number<A>::kind != 0) {
            resize(__size + first, last);
        } else if constexpr (__is_bulk<A, T*>::value) {
            reserve(__size + (last - first));
            __size = std::copy(first, last, end()) - __data;
        } else {
            for (; first != last; ++first) emplace_back(*first);
        }
    }
    // Destroys any elements past `count`.
    void __end_at(size_t count) {
        if constexpr (!__is_trivially_copyable(T))
            while (__size > count) __data[--__size].~T();
        __size = count;
    }
    void __deallocate() {
        if (__data) Allocator().deallocate(__data, __capacity);
    }

  public:
    vector() {}
    explicit vector(size_t count) { resize(count); }
    vector(size_t count, const T& value) { resize(count, value); }
    template <class It, class = decltype(*declval<It>())> vector(It first, It last) { __append(first, last); }
    vector(initializer_list<T> values) { __append(values.begin(), values.end()); }
    vector(const vector& other) { __append(other.begin(), other.end()); }
    vector(vector&& other) { swap(other); }
    ~vector() { __end_at(0); __deallocate(); }
    vector& operator=(vector other) { swap(other); return *this; }

    constexpr T* data() { return __data; }
    constexpr const T* data() const { return __data; }
    constexpr size_t size() const { return __size; }
    size_t capacity() const { return __capacity; }
    SEQUENCE

    void reserve(size_t count) {
        if (count <= __capacity) return;
        T* fresh = Allocator().allocate(count);
        if (!fresh) throw bad_alloc();
        if constexpr (__is_trivially_copyable(T)) {
            __move_bytes(fresh, __data, __size * sizeof(T));
        } else {
            for (size_t i = 0; i < __size; i++) {
                new (fresh + i) T(static_cast<T&&>(__data[i]));
                __data[i].~T();
            }
        }
        __deallocate();
        __data = fresh;
        __capacity = count;
    }
    void resize(size_t count) {
        if constexpr (__is_trivially_copyable(T)) {
            resize(count, T());
        } else {
            reserve(count);
            while (__size < count) emplace_back();
            __end_at(count);
        }
    }
    void resize(size_t count, T value) {
        reserve(count);
        if constexpr (__is_trivially_copyable(T)) {
            if (__size < count) __repeat_bytes(end(), &value, sizeof(T), count - __size);
        } else {
            while (__size < count) emplace_back(value);
        }
        __end_at(count);
    }
    template <class... Arguments> T& emplace_back(Arguments&&... arguments) {
        if (__size == __capacity) reserve(__size ? 2 * __size : 1);
        return *new (__data + __size++) T(static_cast<Arguments&&>(arguments)...);
    }
    void push_back(T value) { emplace_back(static_cast<T&&>(value)); }
    void pop_back() { __end_at(__size - 1); }
    void clear() { __end_at(0); }
    void shrink_to_fit() {}
    void swap(vector& other) {
        std::swap(__data, other.__data);
        std::swap(__size, other.__size);
        std::swap(__capacity, other.__capacity);
    }
    template <class A, class B> void assign(A first, B last) { clear(); __append(first, last); }

    T* insert(const T* at, T value) {
        size_t index = at - __data;
        push_back(static_cast<T&&>(value));
        for (size_t i = __size - 1; i > index; i--) std::swap(__data[i], __data[i - 1]);
        return __data + index;
    }
    T* insert(const T* at, initializer_list<T> values) { return insert(at, values.begin(), values.end()); }
    template <class A, class B> T* insert(const T* at, A first, B last) {
        size_t index = at - __data, old_size = __size;
        __append(first, last);
        if (index < old_size) std::rotate(__data + index, __data + old_size, end());
        return __data + index;
    }
    T* erase(const T* first, const T* last) {
        T* out = (T*)first;
        for (T* kept = (T*)last; kept != end(); kept++) *out++ = static_cast<T&&>(*kept);
        __end_at(out - __data);
        return (T*)first;
    }
    T* erase(const T* at) { return erase(at, at + 1); }

    bool operator==(const vector& other) const {
        return __same_elements(data(), __size, other.data(), other.__size);
    }
    bool operator!=(const vector& other) const { return !(*this == other); }
};

template <class T> struct deque : vector<T> {
    deque() {}
    explicit deque(size_t count, const T& value = T()) : vector<T>(count, value) {}
    deque(initializer_list<T> values) : vector<T>(values) {}
    void push_front(T value) { this->insert(this->begin(), value); }
    void pop_front() { this->erase(this->begin()); }
};

template <class T> using list = deque<T>;

template <class T, class Container = vector<T>, class Less = less<T>> struct priority_queue : vector<T> {
    void push(T value) { this->insert(std::upper_bound(this->begin(), this->end(), value, Less()), value); }
    void pop() { this->pop_back(); }
    const T& top() const { return this->back(); }
};

template <class T> struct stack : vector<T> {
    void push(T value) { this->push_back(value); }
    void pop() { this->pop_back(); }
    T& top() { return this->back(); }
};

template <class T> class queue {
    vector<T> __items;
    size_t __head = 0;

  public:
    size_t size() const { return __items.size() - __head; }
    bool empty() const { return size() == 0; }
    T& front() { return __items[__head]; }
    T& back() { return __items.back(); }
    void push(T value) { __items.push_back(value); }
    void pop() { __head++; }
};

}
