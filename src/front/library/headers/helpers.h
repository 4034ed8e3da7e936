// Stand-ins for the helpers that programs take from headers which people seldom paste: those of NVIDIA's
// samples, of books and of courses.

typedef unsigned char uchar;

// Takes the status of any library, for which zero is success.
template <class Status> void __check_status(Status status) {
    if (!(int)status) return;
    fprintf(stderr, "CUDA error %d: %s\n", (int)status, cudaGetErrorString((cudaError)status));
    exit(EXIT_FAILURE);
}

#define CHECKER(name) \
    template <class Status, class... Context> void name(Status status, Context...) { __check_status(status); }
CHECKER(CHECK) CHECKER(CHECK_CUDA) CHECKER(CHECK_CUDA_ERROR) CHECKER(CHECK_ERROR) CHECKER(CHECK_CURAND)
CHECKER(CHECK_CUBLAS) CHECKER(CUDA_CHECK) CHECKER(CUDA_CALL) CHECKER(CUDA_SAFE_CALL) CHECKER(CUDA_TRY)
CHECKER(CUDA_RT_CALL) CHECKER(CUDA_CHECK_RETURN) CHECKER(CUDACHECK) CHECKER(CURAND_CALL)
CHECKER(CUT_SAFE_CALL) CHECKER(HANDLE_ERROR) CHECKER(C10_CUDA_CHECK) CHECKER(checkCudaErrors)
CHECKER(checkCudaError) CHECKER(checkCuda) CHECKER(cudaCheck) CHECKER(cudaCheckError) CHECKER(cudaErrchk)
CHECKER(cudaSafeCall) CHECKER(cutilSafeCall) CHECKER(gpuErrchk) CHECKER(wbCheck) CHECKER(CUDA_CHECK_ERROR)
CHECKER(CUBLAS_CHECK) CHECKER(cublasCheck)

#define LAST_ERROR_CHECKER(name) void name(const char* context = "") { __check_status(cudaGetLastError()); }
LAST_ERROR_CHECKER(getLastCudaError) LAST_ERROR_CHECKER(checkCUDAError) LAST_ERROR_CHECKER(cudaCheckErrors)
LAST_ERROR_CHECKER(cutilCheckMsg) LAST_ERROR_CHECKER(CUT_CHECK_ERROR)
LAST_ERROR_CHECKER(CHECK_LAST_CUDA_ERROR) LAST_ERROR_CHECKER(CHECK_KERNEL)
LAST_ERROR_CHECKER(CUDA_KERNEL_CHECK) LAST_ERROR_CHECKER(C10_CUDA_KERNEL_LAUNCH_CHECK)
void cudaCheckError() { getLastCudaError(); }
void CUDA_CHECK_ERROR() { getLastCudaError(); }

void HANDLE_NULL(const void* pointer) { assert(pointer); }

#define CEILING_DIVISION(name) \
    template <class A, class B> constexpr auto name(A a, B b) { return (a + b - 1) / b; }
CEILING_DIVISION(ceil_div) CEILING_DIVISION(CEIL_DIV) CEILING_DIVISION(ceilDiv) CEILING_DIVISION(cdiv)
CEILING_DIVISION(CEIL) CEILING_DIVISION(div_ceil) CEILING_DIVISION(DIV_CEIL) CEILING_DIVISION(div_up)
CEILING_DIVISION(DIV_UP) CEILING_DIVISION(DIVUP) CEILING_DIVISION(divUp) CEILING_DIVISION(divup)
CEILING_DIVISION(iDivUp)

template <class A, class B> constexpr auto MIN(A a, B b) { return a < b ? a : b; }
template <class A, class B> constexpr auto MAX(A a, B b) { return a > b ? a : b; }

// What the exercises that follow "Professional CUDA C Programming" share.
void initDevice(int device) { __check_status(cudaSetDevice(device)); }

template <class T> void initialData(T* values, size_t count) {
    __note("`initialData` is not defined, so a stand-in fills the array with small random numbers");
    for (size_t i = 0; i < count; i++) values[i] = (rand() & 0xff) / (T)10;
}

template <class T> void checkResult(const T* expected, const T* found, size_t count) {
    __note("`checkResult` is not defined, so a stand-in compares the arrays and prints its own verdict");
    size_t i = 0;
    while (i < count && fabs(expected[i] - found[i]) <= 1e-8) i++;
    puts(i == count ? "The arrays match." : "The arrays differ.");
}

// Clocks, in seconds.
double cpuSecond() { return __nanoseconds() * 1e-9; }
double seconds() { return cpuSecond(); }
double rtclock() { return cpuSecond(); }

// The samples' timers, in milliseconds.
struct StopWatchInterface {
    double started, total;
    int laps;
    bool is_running;
    void start() { started = cpuSecond(); is_running = true; }
    void stop() { total = getTime(); laps++; is_running = false; }
    void reset() { total = laps = 0; started = cpuSecond(); }
    float getTime() const { return total + (is_running ? (cpuSecond() - started) * 1000 : 0); }
};

bool sdkCreateTimer(StopWatchInterface** timer) { return *timer = new StopWatchInterface(); }
bool sdkDeleteTimer(StopWatchInterface** timer) { __delete(*timer); *timer = nullptr; return true; }
bool sdkStartTimer(StopWatchInterface** timer) { (*timer)->start(); return true; }
bool sdkStopTimer(StopWatchInterface** timer) { (*timer)->stop(); return true; }
bool sdkResetTimer(StopWatchInterface** timer) { (*timer)->reset(); return true; }
float sdkGetTimerValue(StopWatchInterface** timer) { return (*timer)->getTime(); }
float sdkGetAverageTimerValue(StopWatchInterface** timer) {
    return (*timer)->getTime() / max((*timer)->laps, 1);
}

// The samples' command lines, with options such as `--size=64`.
enum { EXIT_WAIVED = 2 };

const char* __option_value(int argc, const char** argv, const char* name) {
    for (int i = 1; i < argc; i++) {
        const char* word = argv[i] + strspn(argv[i], "-");
        size_t length = strcspn(word, "=");
        if (length == strlen(name) && !strncasecmp(word, name, length))
            return word + length + (word[length] == '=');
    }
    return nullptr;
}

bool checkCmdLineFlag(int argc, const char** argv, const char* name) {
    return __option_value(argc, argv, name);
}
bool getCmdLineArgumentString(int argc, const char** argv, const char* name, char** value) {
    return *value = (char*)__option_value(argc, argv, name);
}
float getCmdLineArgumentFloat(int argc, const char** argv, const char* name) {
    return checkCmdLineFlag(argc, argv, name) ? atof(__option_value(argc, argv, name)) : 0;
}
int getCmdLineArgumentInt(int argc, const char** argv, const char* name) {
    return checkCmdLineFlag(argc, argv, name) ? atoi(__option_value(argc, argv, name)) : 0;
}

int findCudaDevice(int argc, const char** argv) { return 0; }
int gpuGetMaxGflopsDeviceId() { return 0; }
int gpuDeviceInit(int device) { return device; }
bool checkCudaCapabilities(int major, int minor) { return __gpu(__capability) >= 10 * major + minor; }
const char* _cudaGetErrorEnum(cudaError error) { return cudaGetErrorName(error); }

int _ConvertSMVer2Cores(int major, int minor) {
    int capability = 10 * major + minor;
    if (major < 5) return major == 1 ? 8 : major == 2 ? 32 + 16 * minor : 192;
    return capability == 60 || major == 7 || capability == 80 ? 64 : 128;
}

template <class T, class Limit>
bool compareData(const T* expected, const T* found, unsigned count, Limit epsilon, float share) {
    unsigned wrong = 0;
    for (unsigned i = 0; i < count; i++) wrong += fabs((double)expected[i] - found[i]) > epsilon;
    return wrong == 0 || wrong < count * share;
}

bool sdkCompareL2fe(const float* expected, const float* found, unsigned count, float epsilon) {
    double error = 0, size = 0;
    for (unsigned i = 0; i < count; i++) error += pow(expected[i] - found[i], 2), size += pow(expected[i], 2);
    return sqrt(error) < epsilon * sqrt(size);
}

// What programs written on Windows lean on.
struct LARGE_INTEGER { long long QuadPart; };
bool QueryPerformanceCounter(LARGE_INTEGER* ticks) { return ticks->QuadPart = __nanoseconds(); }
bool QueryPerformanceFrequency(LARGE_INTEGER* ticks) { return ticks->QuadPart = 1000000000; }
unsigned GetTickCount() { return __nanoseconds() / 1000000; }
int getch() { return getchar(); }
int _getch() { return getchar(); }
int _putenv(const char* setting) { return putenv(setting); }
int fopen_s(FILE** file, const char* path, const char* mode) { return (*file = fopen(path, mode)) ? 0 : 2; }
void* _aligned_malloc(size_t bytes, size_t alignment) { return malloc(bytes); }
void _aligned_free(void* pointer) { free(pointer); }
