// NVTX's marks for profilers, which change nothing.

enum {
    NVTX_VERSION = 3, NVTX_EVENT_ATTRIB_STRUCT_SIZE = 48, NVTX_COLOR_ARGB = 1, NVTX_MESSAGE_TYPE_ASCII = 1
};
typedef unsigned long nvtxRangeId_t;

struct nvtxEventAttributes_t {
    int version, size, category, colorType;
    unsigned color;
    int messageType;
    struct { const char* ascii; } message;
};

#define MARK(name) template <class... Arguments> int name(Arguments...) { return 0; }
MARK(nvtxMark) MARK(nvtxMarkA) MARK(nvtxMarkEx)
MARK(nvtxRangePush) MARK(nvtxRangePushA) MARK(nvtxRangePushEx) MARK(nvtxRangePop)
MARK(nvtxRangeStart) MARK(nvtxRangeStartA) MARK(nvtxRangeStartEx) MARK(nvtxRangeEnd)
MARK(nvtxNameOsThread) MARK(nvtxNameCudaStreamA)
