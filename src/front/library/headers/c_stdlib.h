// <stdlib.h>, and the parts of <unistd.h> and <omp.h> that programs lean on.

void* malloc(size_t bytes) { return __new(bytes); }
void* calloc(size_t count, size_t size) { return __new(count * size); }
void* aligned_alloc(size_t alignment, size_t bytes) { return __new(bytes); }
void* memalign(size_t alignment, size_t bytes) { return __new(bytes); }
void* alloca(size_t bytes) { return __new(bytes); }
int posix_memalign(void** pointer, size_t alignment, size_t bytes) {
    return (*pointer = __new(bytes)) ? 0 : 12;
}
void free(void* pointer) { __delete(pointer); }

void* realloc(void* old, size_t bytes) {
    void* fresh = __new(bytes);
    if (old && fresh) {
        __move_bytes(fresh, old, min(bytes, __extent(old)));
        __delete(old);
    }
    return fresh;
}

void exit(int status) { __exit(status); }
void _exit(int status) { __exit(status); }
void abort() { __fail("the program calls `abort`"); }
char* getenv(const char* name) { return nullptr; }
int putenv(const char* setting) { return 0; }
int setenv(const char* name, const char* value, int overwrite) { return 0; }

int atexit(void (*handler)()) {
    __note("functions given to `atexit` are not run here");
    return 0;
}

int system(const char* command) {
    __note("`system` runs nothing here");
    return -1;
}

[[intrinsic("rand")]] int __rand();
[[intrinsic("seed_rand")]] void srand(unsigned seed);
[[intrinsic("congruential")]] size_t __congruential(size_t* state, size_t multiplier, size_t increment,
                                                    size_t modulus);
int rand() { return __rand(); }
long random() { return __rand(); }
void srandom(unsigned seed) { srand(seed); }

int rand_r(unsigned* seed) {
    int result = 0;
    for (int i = 0; i < 3; i++) {
        *seed = *seed * 1103515245 + 12345;
        result = result << 10 ^ (*seed >> 16) % (i ? 1024 : 2048);
    }
    return result;
}

size_t __rand48_state;
size_t __rand48() { return __congruential(&__rand48_state, 0x5deece66d, 11, 1ul << 48); }
void srand48(long seed) { __rand48_state = (size_t)(unsigned)seed << 16 | 0x330e; }
double drand48() { return __rand48() * 0x1p-48; }
long lrand48() { return __rand48() >> 17; }

[[intrinsic("float_length")]] int __float_length(const char* text);
[[intrinsic("parse_float")]] double __parse_float(const char* text);

const char* __after_spaces(const char* text) {
    while (isspace(*text)) text++;
    return text;
}

double strtod(const char* text, char** end) {
    const char* start = __after_spaces(text);
    int length = __float_length(start);
    if (end) *end = (char*)(length ? start + length : text);
    return __parse_float(start);
}

unsigned long strtoul(const char* text, char** end, int base) {
    const char* at = __after_spaces(text);
    bool negative = *at == '-';
    if (negative || *at == '+') at++;
    if ((base == 0 || base == 16) && at[0] == '0' && tolower(at[1]) == 'x' && isxdigit(at[2]))
        at += 2, base = 16;
    if (base == 0) base = *at == '0' ? 8 : 10;
    unsigned long value = 0;
    for (; isalnum(*at); text = ++at) {
        int digit = isdigit(*at) ? *at - '0' : tolower(*at) - 'a' + 10;
        if (digit >= base) break;
        value = value * base + digit;
    }
    if (end) *end = (char*)text;
    return negative ? -value : value;
}

float strtof(const char* text, char** end) { return strtod(text, end); }
long strtol(const char* text, char** end, int base) { return strtoul(text, end, base); }
long long strtoll(const char* text, char** end, int base) { return strtoul(text, end, base); }
unsigned long long strtoull(const char* text, char** end, int base) { return strtoul(text, end, base); }
double atof(const char* text) { return strtod(text, nullptr); }
int atoi(const char* text) { return strtol(text, nullptr, 10); }
long atol(const char* text) { return strtol(text, nullptr, 10); }
long long atoll(const char* text) { return strtol(text, nullptr, 10); }

struct div_t { int quot, rem; };
div_t div(int a, int b) { return {a / b, a % b}; }

// A merge sort, as in glibc, so equal elements keep their order.
void qsort(void* base, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    char *all = (char*)base, *merged = (char*)__new(count * size);
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start < count; start += 2 * run) {
            size_t middle = min(start + run, count), end = min(middle + run, count);
            for (size_t i = start, a = start, b = middle; i < end; i++) {
                bool from_left = b == end || (a < middle && compare(all + a * size, all + b * size) <= 0);
                __move_bytes(merged + i * size, all + (from_left ? a++ : b++) * size, size);
            }
        }
        __move_bytes(all, merged, count * size);
    }
    __delete(merged);
}

char* optarg;
int optind = 1;
int optopt;
int opterr = 1;

int getopt(int argc, char* const* argv, const char* options) {
    static int letter = 1;
    if (optind >= argc || argv[optind][0] != '-' || !argv[optind][1]) return -1;
    char* word = argv[optind];
    const char* known = strchr(options, optopt = word[letter++]);
    bool takes_value = known && known[1] == ':';
    optarg = takes_value ? word + letter : nullptr;
    if (takes_value || !word[letter]) optind++, letter = 1;
    if (takes_value && !*optarg) optarg = optind < argc ? argv[optind++] : nullptr;
    return known && (optarg || !takes_value) ? optopt : '?';
}

int getpid() { return 1000; }

// OpenMP's pragmas are dropped, which leaves one thread.
int omp_get_thread_num() { return 0; }
int omp_get_num_threads() { return 1; }
int omp_get_max_threads() { return 1; }
int omp_get_num_procs() { return 1; }
void omp_set_num_threads(int count) {}
