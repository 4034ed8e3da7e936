// <string.h> and <ctype.h>.

// Kernels copy and fill a word at a time, as wide as the pointers' types allow, so that each access is
// counted.
template <class T> struct __alignment { static constexpr size_t value = alignof(T); };
template <> struct __alignment<void> { static constexpr size_t value = 1; };

template <class T, class U> void* memcpy(T* to, const U* from, size_t bytes) {
    if (!__builtin_is_device()) return __move_bytes((void*)to, (const void*)from, bytes);
    constexpr size_t ours = __alignment<T>::value, theirs = __alignment<U>::value;
    typedef typename __word<(ours < theirs ? ours : theirs)>::type Word;
    for (size_t i = 0; i < bytes / sizeof(Word); i++) ((Word*)to)[i] = ((const Word*)from)[i];
    for (size_t i = bytes / sizeof(Word) * sizeof(Word); i < bytes; i++)
        ((char*)to)[i] = ((const char*)from)[i];
    return (void*)to;
}

template <class T> void* memset(T* to, int byte, size_t bytes) {
    if (!__builtin_is_device()) return __set_bytes((void*)to, byte, bytes);
    typedef typename __word<__alignment<T>::value>::type Word;
    for (size_t i = 0; i < bytes / sizeof(Word); i++) ((Word*)to)[i] = (byte & 0xff) * 0x01010101u;
    for (size_t i = bytes / sizeof(Word) * sizeof(Word); i < bytes; i++) ((char*)to)[i] = byte;
    return (void*)to;
}

void* memmove(void* to, const void* from, size_t bytes) { return __move_bytes(to, from, bytes); }
void bzero(void* to, size_t bytes) { __set_bytes(to, 0, bytes); }

int memcmp(const void* left, const void* right, size_t bytes) {
    const unsigned char *a = (const unsigned char*)left, *b = (const unsigned char*)right;
    for (size_t i = 0; i < bytes; i++)
        if (a[i] != b[i]) return a[i] - b[i];
    return 0;
}

void* memchr(const void* bytes, int wanted, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (((const char*)bytes)[i] == (char)wanted) return (char*)bytes + i;
    return nullptr;
}

int isdigit(int c) { return c >= '0' && c <= '9'; }
int isupper(int c) { return c >= 'A' && c <= 'Z'; }
int islower(int c) { return c >= 'a' && c <= 'z'; }
int isalpha(int c) { return isupper(c) || islower(c); }
int isalnum(int c) { return isalpha(c) || isdigit(c); }
int isspace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
int isprint(int c) { return c >= ' ' && c <= '~'; }
int ispunct(int c) { return isprint(c) && c != ' ' && !isalnum(c); }
int tolower(int c) { return isupper(c) ? c + 32 : c; }
int toupper(int c) { return islower(c) ? c - 32 : c; }
int isxdigit(int c) { return isdigit(c) || (tolower(c) >= 'a' && tolower(c) <= 'f'); }

size_t strnlen(const char* text, size_t most) {
    size_t length = 0;
    while (length < most && text[length]) length++;
    return length;
}
size_t strlen(const char* text) { return strnlen(text, -1); }

#define COMPARISON(name, bounded, fold) \
    int bounded(const char* a, const char* b, size_t most) { \
        for (size_t i = 0; i < most; i++) { \
            int difference = fold((unsigned char)a[i]) - fold((unsigned char)b[i]); \
            if (difference || !a[i]) return difference; \
        } \
        return 0; \
    } \
    int name(const char* a, const char* b) { return bounded(a, b, -1); }
COMPARISON(strcmp, strncmp, )
COMPARISON(strcasecmp, strncasecmp, tolower)

char* strcpy(char* to, const char* from) { return (char*)memcpy(to, from, strlen(from) + 1); }
char* strncpy(char* to, const char* from, size_t size) {
    return (char*)memcpy(memset(to, 0, size), from, strnlen(from, size));
}
char* strdup(const char* text) { return strcpy((char*)__new(strlen(text) + 1), text); }

char* strncat(char* to, const char* from, size_t most) {
    size_t start = strlen(to), length = strnlen(from, most);
    memcpy(to + start, from, length);
    to[start + length] = 0;
    return to;
}
char* strcat(char* to, const char* from) { return strncat(to, from, -1); }

char* strchr(const char* text, int wanted) { return (char*)memchr(text, wanted, strlen(text) + 1); }

char* strrchr(const char* text, int wanted) {
    for (long i = strlen(text); i >= 0; i--)
        if (text[i] == (char)wanted) return (char*)text + i;
    return nullptr;
}

char* strstr(const char* text, const char* part) {
    for (size_t length = strlen(part); strncmp(text, part, length); text++)
        if (!*text) return nullptr;
    return (char*)text;
}

size_t __span(const char* text, const char* set, bool inside) {
    size_t length = 0;
    while (text[length] && (strchr(set, text[length]) != nullptr) == inside) length++;
    return length;
}
size_t strspn(const char* text, const char* set) { return __span(text, set, true); }
size_t strcspn(const char* text, const char* set) { return __span(text, set, false); }

char* strtok(char* text, const char* separators) {
    static char* rest;
    char* token = text ? text : rest;
    token += strspn(token, separators);
    rest = token + strcspn(token, separators);
    if (*rest) *rest++ = 0;
    return *token ? token : nullptr;
}

int errno;
char* strerror(int code) {
    return (char*)(code == 0 ? "Success" : code == 2 ? "No such file or directory" : "Unknown error");
}
