// <iostream>, <iomanip>, <sstream>, <fstream> and <bitset>. One class serves for every stream.

namespace std {

typedef long streamsize;

struct ios_base {
    typedef int fmtflags, openmode;
    static constexpr int dec = 1, hex = 2, oct = 4, basefield = 7;
    static constexpr int fixed = 8, scientific = 16, floatfield = 24;
    static constexpr int left = 32, right = 64, adjustfield = 96;
    static constexpr int boolalpha = 128, showpos = 256, showpoint = 512, uppercase = 1024, showbase = 2048;
    static constexpr int in = 1, out = 2, app = 4, ate = 8, trunc = 16, binary = 32;
    static constexpr int beg = 0, cur = 1, end = 2;

    static bool sync_with_stdio(bool = true) { return true; }
    int flags() const { return __flags; }
    int flags(int value) { return setf(value, -1); }
    int setf(int value, int field = 0) { return std::exchange(__flags, (__flags & ~field) | value); }
    void unsetf(int field) { setf(0, field); }
    long precision() const { return __precision; }
    long precision(long digits) { return std::exchange(__precision, digits); }
    long width(long columns) { return std::exchange(__width, columns); }
    char fill(char c) { return std::exchange(__fill, c); }

    int __flags = dec, __precision = 6, __width = 0;
    char __fill = ' ';
};
typedef ios_base ios;

class __stream : public ios_base {
  public:
    // With no file, it keeps what is written, for reading back.
    explicit __stream(FILE* file = nullptr) : __file(file) {}

    explicit operator bool() const { return !__failed; }
    bool operator!() const { return __failed; }
    bool good() const { return !__failed; }
    bool fail() const { return __failed; }
    bool eof() const { return __read == __size; }
    void clear() { __failed = false; }
    void tie(void*) {}
    __stream& flush() { return *this; }
    __stream& put(char c) { return write(&c, 1); }

    __stream& write(const char* text, size_t count) {
        if (__file) {
            __write(__file, text, count);
            return *this;
        }
        if (__size + count >= __extent(__text)) __text = (char*)realloc(__text, 2 * (__size + count) + 1);
        __move_bytes(__text + __size, text, count);
        __text[__size += count] = 0;
        return *this;
    }

    __stream& __pad(const char* text, size_t count) {
        if (!__width) return write(text, count);
        if (__flags & left) write(text, count);
        for (long room = width(0) - (long)count; room > 0; room--) put(__fill);
        return __flags & left ? *this : write(text, count);
    }

    // `conversion` is what follows the flags in a format for `printf`.
    template <class... Values> __stream& __number(const char* conversion, int marks, Values... values) {
        char format[16], text[1400];
        const char *sign = __flags & showpos ? "+" : "", *alternate = __flags & marks ? "#" : "";
        int length = sprintf(format, "%%%s%s%s", sign, alternate, conversion);
        if (__flags & uppercase && strchr("xeg", format[length - 1])) format[length - 1] -= 'a' - 'A';
        return __pad(text, sprintf(text, format, values...));
    }
    template <class T> __stream& __integer(T value) {
        size_t bits = sizeof(T) == 8 || __flags & dec ? (size_t)value : (unsigned)value;
        const char* conversion = __flags & hex ? "lx" : __flags & oct ? "lo" : (T)-1 < 0 ? "ld" : "lu";
        return __number(conversion, showbase, bits);
    }

#define INTEGER(T) \
    __stream& operator<<(T value) { return __integer(value); } \
    READ(T, strtol(start, &rest, __flags & hex ? 16 : 10))
#define READ(T, parse) \
    __stream& operator>>(T& target) { \
        char *start = __next_word(), *rest; \
        T value = parse; \
        if (*start) target = value; \
        return __consume(rest - start); \
    }
    INTEGER(int) INTEGER(unsigned) INTEGER(long) INTEGER(unsigned long) INTEGER(long long)
    INTEGER(unsigned long long)
    READ(float, strtod(start, &rest)) READ(double, strtod(start, &rest))

    __stream& operator<<(double value) {
        const char* conversion = __flags & fixed ? ".*f" : __flags & scientific ? ".*e" : ".*g";
        return __number(conversion, showpoint, __precision, value);
    }
    __stream& operator<<(float value) { return *this << (double)value; }
    __stream& operator<<(bool value) {
        return __flags & boolalpha ? *this << (value ? "true" : "false") : __integer((int)value);
    }
    __stream& operator<<(char c) { return __pad(&c, 1); }
    __stream& operator<<(signed char c) { return *this << (char)c; }
    __stream& operator<<(unsigned char c) { return *this << (char)c; }
    __stream& operator<<(const char* text) { return __pad(text, strlen(text)); }
    __stream& operator<<(const void* pointer) { return __number(pointer ? "p" : "d", 0, pointer); }
    __stream& operator<<(__stream& (*manipulate)(__stream&)) { return manipulate(*this); }
    __stream& operator>>(char& c) {
        __next_word();
        return read(&c, 1);
    }
    __stream& operator>>(__stream& (*manipulate)(__stream&)) { return manipulate(*this); }

    char* __unread() {
        if (__file) __no_input();
        return __text ? __text + __read : (char*)"";
    }
    char* __next_word() {
        while (isspace(*__unread())) __read++;
        return __unread();
    }
    __stream& __consume(size_t count) { __read += count; __failed |= !count; return *this; }
    __stream& read(char* bytes, size_t count) {
        __move_bytes(bytes, __unread(), count = ::min(count, __size - __read));
        return __consume(count);
    }
    int get() {
        char c;
        return read(&c, 1) ? c : EOF;
    }
    __stream& ignore(long count = 1, int until = EOF) {
        while (count-- > 0 && !eof() && get() != until) {}
        return *this;
    }

    FILE* __file;
    char* __text = nullptr;
    size_t __size = 0, __read = 0;
    bool __failed = false;
};
typedef __stream ostream, istream, iostream;

__stream cout = __stream(stdout);
__stream cerr = __stream(stderr);
__stream clog = __stream(stderr);
__stream cin = __stream(stdin);

__stream& endl(__stream& stream) { return stream.write("\n", 1); }
__stream& flush(__stream& stream) { return stream; }

#define FLAG(name, value, field) \
    __stream& name(__stream& stream) { stream.setf(value, ios_base::field); return stream; }
#define CHOICE(name, field) FLAG(name, ios_base::name, field)
#define SWITCH(name) CHOICE(name, name) FLAG(no##name, 0, name)
CHOICE(dec, basefield) CHOICE(hex, basefield) CHOICE(oct, basefield) CHOICE(left, adjustfield)
CHOICE(right, adjustfield)
CHOICE(fixed, floatfield) CHOICE(scientific, floatfield) FLAG(defaultfloat, 0, floatfield)
SWITCH(boolalpha) SWITCH(showpos) SWITCH(showpoint) SWITCH(showbase) SWITCH(uppercase)

#define SETTER(name, method) \
    struct name { \
        explicit name(int value) : __value(value) {} \
        int __value; \
    }; \
    __stream& operator<<(__stream& stream, name setting) { stream.method(setting.__value); return stream; }
SETTER(setw, width) SETTER(setprecision, precision) SETTER(setfill, fill) SETTER(setiosflags, setf)
SETTER(resetiosflags, unsetf)

__stream& operator<<(__stream& stream, const string& text) { return stream.__pad(text.data(), text.size()); }

__stream& operator>>(__stream& stream, string& word) {
    const char* start = stream.__next_word();
    word = string(start, strcspn(start, " \t\r\n"));
    return stream.__consume(word.size());
}

__stream& getline(__stream& stream, string& line, char separator = '\n') {
    const char *start = stream.__unread(), separators[] = {separator, 0};
    line = string(start, strcspn(start, separators));
    return stream.__consume(line.size() + (start[line.size()] != 0));
}

template <class T> struct ostream_iterator {
    ostream_iterator(__stream& stream, const char* separator = "") : __to(&stream), __separator(separator) {}
    ostream_iterator& operator*() { return *this; }
    ostream_iterator& operator++() { return *this; }
    void operator=(const T& value) { *__to << value << __separator; }
    __stream* __to;
    const char* __separator;
};

template <size_t N> struct bitset {
    static_assert(N <= 64, "bitsets of more than 64 bits are not supported");
    bitset(size_t bits = 0) : __bits(bits & ULONG_MAX >> (64 - N)) {}
    bool operator[](size_t index) const { return __bits >> index & 1; }
    size_t count() const { return __popcll(__bits); }
    size_t to_ulong() const { return __bits; }
    string to_string() const {
        string digits;
        for (size_t index = N; index > 0; index--) digits += (*this)[index - 1] ? '1' : '0';
        return digits;
    }
    size_t __bits;
};
template <size_t N> __stream& operator<<(__stream& stream, const bitset<N>& bits) {
    return stream << bits.to_string();
}

struct stringstream : __stream {
    explicit stringstream(const string& text = "") { str(text); }
    string str() const { return string(__text, __size); }
    void str(const string& text) { __size = __read = 0; write(text.data(), text.size()); }
};
typedef stringstream ostringstream, istringstream;

template <int Direction> struct __file_stream : __stream {
    __file_stream() : __stream((FILE*)4) {}
    explicit __file_stream(const string& path, int mode = Direction) : __file_stream() { open(path, mode); }
    void open(const string& path, int mode = Direction) {
        __failed = !fopen(path.c_str(), (mode | Direction) & out ? "w" : "r");
    }
    bool is_open() const { return !__failed; }
    void close() {}
    void seekg(long offset, int origin = 0) {}
    long tellg() { return -1; }
};
typedef __file_stream<1> ifstream, fstream;
typedef __file_stream<2> ofstream;

}
