// Streams and events. Work is done when it is issued, so waiting only releases what kernels printed.

struct CUstream_st;
struct CUevent_st { long nanoseconds; };
typedef CUstream_st* cudaStream_t;
typedef CUevent_st* cudaEvent_t;

enum { cudaStreamNonBlocking = 1 };
enum { cudaEventDefault, cudaEventBlockingSync, cudaEventDisableTiming, cudaEventInterprocess = 4 };
const cudaStream_t cudaStreamLegacy = nullptr;
const cudaStream_t cudaStreamPerThread = nullptr;

[[intrinsic("flush_kernels")]] void __flush_kernels();

cudaError cudaDeviceSynchronize() { __flush_kernels(); return cudaSuccess; }
cudaError cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError cudaStreamCreate(cudaStream_t* stream) { *stream = (cudaStream_t)__new(1); return cudaSuccess; }
cudaError cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) { return cudaStreamCreate(stream); }
cudaError cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
    return cudaStreamCreate(stream);
}
cudaError cudaStreamDestroy(cudaStream_t stream) {
    return __free(stream) ? cudaSuccess : __raise(cudaErrorInvalidResourceHandle);
}
cudaError cudaStreamSynchronize(cudaStream_t stream) { return cudaDeviceSynchronize(); }
cudaError cudaStreamQuery(cudaStream_t stream) { return cudaSuccess; }
cudaError cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0) {
    return cudaSuccess;
}
cudaError cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes = 0, unsigned flags = 0) {
    return cudaSuccess;
}

cudaError cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    if (least) *least = 0;
    if (greatest) *greatest = -5;
    return cudaSuccess;
}

typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError status, void* data);
typedef void (*cudaHostFn_t)(void* data);

cudaError cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                unsigned flags) {
    __flush_kernels();
    callback(stream, cudaSuccess, data);
    return cudaSuccess;
}
cudaError cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
    function(data);
    return cudaSuccess;
}

cudaError cudaEventCreate(cudaEvent_t* event, unsigned flags = 0) {
    *event = (cudaEvent_t)__new(sizeof **event);
    return cudaSuccess;
}
cudaError cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) { return cudaEventCreate(event); }
cudaError cudaEventDestroy(cudaEvent_t event) {
    return __free(event) ? cudaSuccess : __raise(cudaErrorInvalidResourceHandle);
}
cudaError cudaEventSynchronize(cudaEvent_t event) { return cudaDeviceSynchronize(); }
cudaError cudaEventQuery(cudaEvent_t event) { return cudaSuccess; }

cudaError cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0) {
    if (!__extent(event)) return __raise(cudaErrorInvalidResourceHandle);
    event->nanoseconds = __elapse(1000);
    return cudaSuccess;
}

cudaError cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    if (!__extent(start) || !__extent(end) || !start->nanoseconds || !end->nanoseconds) {
        __warn("`cudaEventElapsedTime` fails: both events must be created and recorded first");
        return __raise(cudaErrorInvalidResourceHandle);
    }
    __nanoseconds();
    *milliseconds = (end->nanoseconds - start->nanoseconds) * 1e-6;
    return cudaSuccess;
}

cudaError cudaProfilerStart() { return cudaSuccess; }
cudaError cudaProfilerStop() { return cudaSuccess; }
