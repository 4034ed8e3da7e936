// <string>.

namespace std {

class string {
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
    typedef char value_type, *iterator;
    typedef size_t size_type;
    static constexpr size_t npos = -1;

    string() : __data((char*)__new(16)) {}
    string(const char* text) : string() { append(text, strlen(text)); }
    string(const char* text, size_t count) : string() { append(text, count); }
    template <class Char> string(Char* first, Char* last) : string() { append(first, last - first); }
    string(size_t count, char c) : string() { resize(count, c); }
    string(const string& other) : string() { append(other.__data, other.__size); }
    string(const string& other, size_t start, size_t count = npos) : string(other.substr(start, count)) {}
    ~string() { __delete(__data); }
    string& operator=(string other) { std::swap(__data, other.__data); __size = other.__size; return *this; }
    string& operator=(char c) { return *this = string(1, c); }

    char* data() { return __data; }
    const char* data() const { return __data; }
    const char* c_str() const { return __data; }
    size_t size() const { return __size; }
    size_t length() const { return __size; }
    bool empty() const { return __size == 0; }
    char* begin() const { return __data; }
    char* end() const { return __data + __size; }
    __reverse_iterator<char> rbegin() const { return {end()}; }
    __reverse_iterator<char> rend() const { return {begin()}; }
    char& operator[](size_t index) const { return __data[index]; }
    char& at(size_t index) const { return __data[__checked_index(index, __size)]; }
    char& front() const { return *__data; }
    char& back() const { return __data[__size - 1]; }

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
