// CUDA's error codes, and the last error.

#define ERRORS(X) \
    X(cudaSuccess, 0, "no error") \
    X(cudaErrorInvalidValue, 1, "invalid argument") \
    X(cudaErrorMemoryAllocation, 2, "out of memory") \
    X(cudaErrorInitializationError, 3, "initialization error") \
    X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument") \
    X(cudaErrorInvalidPitchValue, 12, "invalid pitch argument") \
    X(cudaErrorInvalidSymbol, 13, "invalid device symbol") \
    X(cudaErrorInvalidDevicePointer, 17, "invalid device pointer") \
    X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy") \
    X(cudaErrorInsufficientDriver, 35, "CUDA driver version is insufficient for CUDA runtime version") \
    X(cudaErrorInvalidDeviceFunction, 98, "invalid device function") \
    X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected") \
    X(cudaErrorInvalidDevice, 101, "invalid device ordinal") \
    X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle") \
    X(cudaErrorNotReady, 600, "device not ready") \
    X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered") \
    X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch") \
    X(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated") \
    X(cudaErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled") \
    X(cudaErrorAssert, 710, "device-side assert triggered") \
    X(cudaErrorMisalignedAddress, 716, "misaligned address") \
    X(cudaErrorLaunchFailure, 719, "unspecified launch failure") \
    X(cudaErrorNotSupported, 801, "operation not supported") \
    X(cudaErrorUnknown, 999, "unknown error")

#define ENUMERATOR(name, code, text) name = code,
#define NAME(name, code, text) case code: return #name;
#define TEXT(name, code, text) case code: return text;

enum cudaError { ERRORS(ENUMERATOR) };
typedef cudaError cudaError_t;

const char* cudaGetErrorName(cudaError error) {
    switch ((int)error) { ERRORS(NAME) }
    return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError error) {
    switch ((int)error) { ERRORS(TEXT) }
    return "unrecognized error code";
}

[[intrinsic("swap_error")]] cudaError __swap_error(cudaError error);

// Makes an error the last one, and returns it.
cudaError __raise(cudaError error) { __swap_error(error); return error; }

cudaError cudaGetLastError() { return __swap_error(cudaSuccess); }
cudaError cudaPeekAtLastError() { return __raise(cudaGetLastError()); }
