// Graphs that are captured from a stream. The work is done as it is captured, which stands for the first
// launch.

struct CUgraph_st { int launches; };
struct CUgraphNode_st;
typedef CUgraph_st *cudaGraph_t, *cudaGraphExec_t;
typedef CUgraphNode_st* cudaGraphNode_t;

enum cudaStreamCaptureMode {
    cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed
};

cudaError cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    __note("a graph's work is done here as it is captured, rather than when it is launched");
    return cudaSuccess;
}

cudaError cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
    *graph = new CUgraph_st();
    return cudaSuccess;
}

template <class... Options>
cudaError cudaGraphInstantiate(cudaGraphExec_t* runnable, cudaGraph_t graph, Options...) {
    return cudaStreamEndCapture(0, runnable);
}

cudaError cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream) {
    if (runnable->launches++) __fail("launching a graph a second time is not supported");
    return cudaSuccess;
}

cudaError cudaGraphDestroy(cudaGraph_t graph) { return __release(graph, true); }
cudaError cudaGraphExecDestroy(cudaGraphExec_t runnable) { return __release(runnable, true); }
