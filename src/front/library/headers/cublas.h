// Enough of cuBLAS to set it up and put it away, so that a program runs until it asks cuBLAS to compute.

struct cublasContext;
typedef cublasContext *cublasHandle_t, *cublasLtHandle_t;

enum cublasStatus_t {
    CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7
};
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasMath_t {
    CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH
};
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasComputeType_t {
    CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_32F_FAST_16F = 74,
    CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32
};
enum cublasGemmAlgo_t { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 };
enum cudaDataType { CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_16BF = 14 };
typedef cudaDataType cudaDataType_t;

#define SETTING(name) \
    template <class... Arguments> cublasStatus_t name(Arguments...) { return CUBLAS_STATUS_SUCCESS; }
SETTING(cublasCreate) SETTING(cublasDestroy) SETTING(cublasLtCreate) SETTING(cublasLtDestroy)
SETTING(cublasSetMathMode) SETTING(cublasSetStream) SETTING(cublasSetPointerMode)

#define TRANSFER(way) \
    cublasStatus_t cublas##way##Matrix(int rows, int columns, int size, const void* from, \
                                             size_t from_step, void* to, size_t to_step) { \
        bool fails = cudaMemcpy2D(to, to_step* size, from, from_step* size, (size_t)rows* size, columns, \
                                  cudaMemcpyDefault); \
        return fails ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_SUCCESS; \
    } \
    cublasStatus_t cublas##way##Vector(int count, int size, const void* from, int from_step, void* to, \
                                             int to_step) { \
        return cublas##way##Matrix(1, count, size, from, from_step, to, to_step); \
    }
TRANSFER(Set) TRANSFER(Get)

#define UNSUPPORTED(name) [[intrinsic("unsupported")]] cublasStatus_t name(cublasHandle_t handle, ...);
#define ROUTINE(name) UNSUPPORTED(cublasS##name) UNSUPPORTED(cublasD##name)
ROUTINE(gemm) ROUTINE(gemmBatched) ROUTINE(gemmStridedBatched) ROUTINE(gemv) ROUTINE(geam)
ROUTINE(axpy) ROUTINE(dot) ROUTINE(asum) ROUTINE(nrm2) ROUTINE(scal) ROUTINE(copy)
UNSUPPORTED(cublasHgemm) UNSUPPORTED(cublasGemmEx) UNSUPPORTED(cublasGemmStridedBatchedEx)
