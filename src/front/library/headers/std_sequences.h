// <array>, <vector> and <string>, and the containers that are built on a vector. Their iterators are
// pointers.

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
    void __shrink(size_t count) {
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
    ~vector() { __shrink(0), __deallocate(); }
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
        if constexpr (__is_trivially_copyable(T)) __move_bytes(fresh, __data, __size * sizeof(T));
        else for (size_t i = 0; i < __size; i++) new (fresh + i) T(static_cast<T&&>(__data[i])), __data[i]
                                                                                                     .~T();
        __deallocate();
        __data = fresh, __capacity = count;
    }
    void resize(size_t count) {
        if constexpr (__is_trivially_copyable(T)) return resize(count, T());
        reserve(count);
        while (__size < count) emplace_back();
        __shrink(count);
    }
    void resize(size_t count, T value) {
        reserve(count);
        while (__size < count) {
            new (__data + __size++) T(value);
            if (__is_trivially_copyable(T))
                __repeat_bytes(&back(), sizeof(T), count - __size + 1), __size = count;
        }
        __shrink(count);
    }
    template <class... Arguments> T& emplace_back(Arguments&&... arguments) {
        if (__size == __capacity) reserve(__size ? 2 * __size : 1);
        return *new (__data + __size++) T(static_cast<Arguments&&>(arguments)...);
    }
    void push_back(T value) { emplace_back(static_cast<T&&>(value)); }
    void pop_back() { __shrink(__size - 1); }
    void clear() { __shrink(0); }
    void shrink_to_fit() {}
    void swap(vector& other) {
        std::swap(__data, other.__data), std::swap(__size, other.__size),
            std::swap(__capacity, other.__capacity);
    }
    template <class A, class B> void assign(A first, B last) { clear(), __append(first, last); }

    T* insert(const T* at, T value) {
        size_t index = at - __data;
        push_back(static_cast<T&&>(value));
        for (size_t i = __size - 1; i > index; i--) std::swap(__data[i], __data[i - 1]);
        return __data + index;
    }
    template <class A, class B> T* insert(const T* at, A first, B last) {
        size_t index = at - __data, old_size = __size;
        __append(first, last);
        if (index < old_size) std::rotate(__data + index, __data + old_size, end());
        return __data + index;
    }
    T* erase(const T* first, const T* last) {
        T* out = (T*)first;
        for (T* kept = (T*)last; kept != end(); kept++) *out++ = static_cast<T&&>(*kept);
        __shrink(out - __data);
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

// Strings.

class string {
    typedef char T;
    char* __data;
    size_t __size = 0;

    size_t __clipped(size_t start, size_t count) const {
        return std::min(count, __size - __checked_index(start, __size + 1));
    }
    template <class Test> size_t __search(size_t start, int step, Test test) const {
        for (size_t i = step < 0 && start >= __size ? __size - 1 : start; i < __size; i += step)
            if (test(__data + i)) return i;
        return npos;
    }

  public:
    static constexpr size_t npos = -1;

    string() : __data((char*)__new(16)) {}
    string(const char* text) : string() { append(text, strlen(text)); }
    string(const char* text, size_t count) : string() { append(text, count); }
    template <class Char> string(Char* first, Char* last) : string() { append(first, last - first); }
    string(size_t count, char c) : string() { resize(count, c); }
    string(const string& other) : string() { append(other.__data, other.__size); }
    ~string() { __delete(__data); }
    string& operator=(string other) { std::swap(__data, other.__data); __size = other.__size; return *this; }

    constexpr char* data() { return __data; }
    constexpr const char* data() const { return __data; }
    const char* c_str() const { return __data; }
    constexpr size_t size() const { return __size; }
    size_t length() const { return __size; }
    SEQUENCE

    void reserve(size_t count) {
        if (count >= __extent(__data)) __data = (char*)realloc(__data, 2 * count);
    }
    void resize(size_t count, char c = 0) {
        reserve(count);
        if (count > __size) __set_bytes(end(), c, count - __size);
        __data[__size = count] = 0;
    }
    void clear() { resize(0); }
    void push_back(char c) { resize(__size + 1, c); }
    void pop_back() { resize(__size - 1); }
    string& append(const char* text, size_t count) {
        bool is_own = text == __data;
        resize(__size + count);
        __move_bytes(end() - count, is_own ? __data : text, count);
        return *this;
    }
    string& append(const string& other) { return append(other.__data, other.__size); }
    string& append(size_t count, char c) { resize(__size + count, c); return *this; }
    string& operator+=(const string& other) { return append(other); }
    string& operator+=(char c) { return append(1, c); }

    string substr(size_t start = 0, size_t count = npos) const {
        return string(__data + start, __clipped(start, count));
    }
    string& replace(size_t start, size_t count, const string& with) {
        return *this = substr(0, start).append(with).append(substr(start + __clipped(start, count)));
    }
    string& insert(size_t start, const string& other) { return replace(start, 0, other); }
    string& erase(size_t start = 0, size_t count = npos) { return replace(start, count, ""); }
    int compare(const string& other) const { return strcmp(__data, other.__data); }
    int compare(size_t start, size_t count, const string& other) const {
        return substr(start, count).compare(other);
    }

#define SEARCH(name, first, step, test) \
    size_t name(const string& other, size_t start = first) const { \
        return __search(start, step, [&](const char* at) { return test; }); \
    } \
    size_t name(char c, size_t start = first) const { return name(string(1, c), start); }
    SEARCH(find, 0, 1, !strncmp(at, other.c_str(), other.size()))
    SEARCH(rfind, npos, -1, !strncmp(at, other.c_str(), other.size()))
    SEARCH(find_first_of, 0, 1, strchr(other.c_str(), *at))
    SEARCH(find_last_of, npos, -1, strchr(other.c_str(), *at))
    SEARCH(find_first_not_of, 0, 1, !strchr(other.c_str(), *at))
    SEARCH(find_last_not_of, npos, -1, !strchr(other.c_str(), *at))
};
typedef string string_view;

string operator+(string a, const string& b) { return a += b; }
string operator+(string a, char b) { return a += b; }
string operator+(char a, const string& b) { return string(1, a) += b; }
#define COMPARE(op) bool operator op(const string& a, const string& b) { return a.compare(b) op 0; }
COMPARE(==) COMPARE(!=) COMPARE(<) COMPARE(>) COMPARE(<=) COMPARE(>=)

template <class T> string to_string(T value) {
    char text[320];
    if constexpr (__same<T, float>::value || __same<T, double>::value) sprintf(text, "%f", value);
    else sprintf(text, value < 0 ? "%ld" : "%lu", (long)value);
    return text;
}

#define PARSE(name, T, read) \
    T name(const string& text, size_t* used = nullptr, int base = 10) { \
        char* rest; \
        T value = read; \
        if (rest == text.c_str()) throw invalid_argument(#name); \
        if (used) *used = rest - text.c_str(); \
        return value; \
    }
#define PARSE_INTEGER(name, T) PARSE(name, T, strtol(text.c_str(), &rest, base))
PARSE_INTEGER(stoi, int) PARSE_INTEGER(stol, long) PARSE_INTEGER(stoll, long long)
PARSE_INTEGER(stoul, unsigned long) PARSE_INTEGER(stoull, unsigned long long)
PARSE(stof, float, strtod(text.c_str(), &rest))
PARSE(stod, double, strtod(text.c_str(), &rest))

}
