// The C library.
#include <cctype>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

void say(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

int by_tens(const void* a, const void* b) { return *(const int*)a / 10 - *(const int*)b / 10; }

int main() {
    say("%s %5.1f %lld %c\n", "list", 2.25, 1LL << 40, 'x');
    printf("%d %u %zu %g %g\n", INT_MIN, UINT_MAX, sizeof(int64_t), FLT_MAX, DBL_EPSILON);

    int first = rand();
    srand(7);
    unsigned seed = 3;
    printf("%d %d %d\n", first, rand(), rand_r(&seed));
    srand48(11);
    double fraction = drand48();
    printf("%.12f %ld\n", fraction, lrand48());

    char text[64], word[16], *end;
    int whole;
    float real;
    snprintf(text, 9, "%d:%s", 12345, "abcdef");
    strcat(text, "!");
    printf("%s %zu %s %d\n", text, strlen(text), strchr(text, ':'), strncmp(text, "1234x", 4));
    int count = sscanf("n=42 2.5 tail", "n=%d %f %s", &whole, &real, word);
    printf("%d %d %g %s\n", count, whole, real, word);
    long number = strtol("  -0x1fz", &end, 0);
    printf("%ld %s %d %g %c\n", number, end, atoi("12abc"), atof("1e-3x"), toupper('q'));
    strcpy(text, "a,b,,c");
    for (char* token = strtok(text, ","); token; token = strtok(NULL, ",")) puts(token);

    int* values = (int*)calloc(2, sizeof(int));
    values = (int*)realloc(values, 6 * sizeof(int));
    const int more[] = {35, 12, 31, 18};
    memcpy(values + 2, more, sizeof more);
    qsort(values, 6, sizeof(int), by_tens);
    for (int i = 0; i < 6; i++) printf("%d ", values[i]);
    free(values);

    int power;
    double mantissa = frexp(48.0, &power);
    printf("\n%g %d %g %g %g %g\n", mantissa, power, ldexp(1.5, 4), sqrt(16), pow(2, 0.5f), std::abs(-1.5f));
    printf("%.6f %.6f %.6f %g %ld\n", sinh(0.5), hypotf(1, 2), tgamma(4.5), fmod(-7, 3), lround(2.5));
    printf("%d %d %.9g\n", std::isnan(NAN), std::isinf(-INFINITY), nextafterf(1, 2));

    const time_t leap_day = 1709211909;
    printf("%s", asctime(gmtime(&leap_day)));
}
