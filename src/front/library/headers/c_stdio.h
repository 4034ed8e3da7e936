// <stdio.h>. There are no files: reading finds nothing, and what is written to one is dropped.

struct FILE;

[[intrinsic("printf")]] int printf(const char* format, ...);
[[intrinsic("printf")]] int printf_s(const char* format, ...);
[[intrinsic("fprintf")]] int fprintf(FILE* stream, const char* format, ...);
[[intrinsic("sprintf")]] int sprintf(char* buffer, const char* format, ...);
[[intrinsic("snprintf")]] int snprintf(char* buffer, size_t size, const char* format, ...);
[[intrinsic("snprintf")]] int sprintf_s(char* buffer, size_t size, const char* format, ...);
[[intrinsic("vfprintf")]] int vfprintf(FILE* stream, const char* format, va_list arguments);
[[intrinsic("vsnprintf")]] int vsnprintf(char* buffer, size_t size, const char* format, va_list arguments);
[[intrinsic("write")]] void __write(FILE* stream, const void* bytes, size_t count);

int vprintf(const char* format, va_list arguments) { return vfprintf(stdout, format, arguments); }
int vsprintf(char* buffer, const char* format, va_list arguments) {
    return vsnprintf(buffer, -1, format, arguments);
}
int puts(const char* text) { return printf("%s\n", text); }
int fputs(const char* text, FILE* stream) { return fprintf(stream, "%s", text); }
int fputc(int c, FILE* stream) { fprintf(stream, "%c", c); return c; }
int putc(int c, FILE* stream) { return fputc(c, stream); }
int putchar(int c) { return fputc(c, stdout); }
size_t fwrite(const void* items, size_t size, size_t count, FILE* stream) {
    __write(stream, items, size * count);
    return count;
}
void perror(const char* text) { fprintf(stderr, "%s: %s\n", text, strerror(errno)); }

FILE* fopen(const char* path, const char* mode) {
    if (*mode != 'r') {
        __note("there is no file system here, so what the program writes to a file is dropped");
        return (FILE*)4;
    }
    __warn("there is no file system here, so opening \"%s\" fails", path);
    errno = 2;
    return nullptr;
}

enum { F_OK, X_OK, W_OK, R_OK = 4 };
int access(const char* path, int mode) { return -1; }
int remove(const char* path) { return -1; }
int mkdir(const char* path, int mode) { return 0; }

enum { SEEK_SET, SEEK_CUR, SEEK_END };
enum { _IOFBF, _IOLBF, _IONBF };

int fclose(FILE* stream) { return 0; }
int fflush(FILE* stream) { return 0; }
int ferror(FILE* stream) { return 0; }
int feof(FILE* stream) { return 1; }
int fseek(FILE* stream, long offset, int origin) { return 0; }
long ftell(FILE* stream) { return 0; }
void rewind(FILE* stream) {}
void setbuf(FILE* stream, char* buffer) {}
int setvbuf(FILE* stream, char* buffer, int mode, size_t size) { return 0; }

int __no_input() {
    __note("the program has no input here, so reading finds the end at once");
    return EOF;
}

int fgetc(FILE* stream) { return __no_input(); }
int getc(FILE* stream) { return __no_input(); }
int getchar() { return __no_input(); }
char* fgets(char* buffer, int size, FILE* stream) { __no_input(); return nullptr; }
size_t fread(void* items, size_t size, size_t count, FILE* stream) { __no_input(); return 0; }
template <class... Targets> int scanf(const char* format, Targets...) { return __no_input(); }
template <class... Targets> int fscanf(FILE* stream, const char* format, Targets...) { return __no_input(); }

// Reads one `%` conversion of numbers, words or single characters. False where the text does not match.
bool __scan(const char*& text, const char*& format, void* target) {
    char* end;
    size_t width = strtoul(format, &end, 10);
    int longs = 0;
    for (format = end; strchr("hlz", *format) && *format; format++) longs += *format == 'h' ? -1 : 1;
    char letter = *format++;
    const char* start = letter == 'c' ? text : __after_spaces(text);
    if (letter == 'c' || letter == 's') {
        size_t length =
            letter == 'c' ? *start != 0 : min(strcspn(start, " \t\r\n"), width ? width : SIZE_MAX);
        end = (char*)start + length;
        __move_bytes(target, start, length);
        if (letter == 's') ((char*)target)[length] = 0;
    } else if (strchr("feg", letter)) {
        double value = strtod(start, &end);
        if (end != start && longs) *(double*)target = value;
        else if (end != start) *(float*)target = value;
    } else {
        long value = strtol(start, &end, letter == 'x' ? 16 : letter == 'i' ? 0 : 10);
        if (end != start) __move_bytes(target, &value, longs > 0 ? 8 : 4 >> -longs);
    }
    text = end;
    return end != start;
}

int sscanf(const char* text, const char* format, ...) {
    va_list targets;
    va_start(targets, format);
    int count = 0;
    while (*format) {
        char wanted = *format++;
        if (isspace(wanted)) text = __after_spaces(text);
        else if (wanted == '%' ? !__scan(text, format, va_arg(targets, void*)) : *text++ != wanted) break;
        count += wanted == '%';
    }
    va_end(targets);
    return count;
}
