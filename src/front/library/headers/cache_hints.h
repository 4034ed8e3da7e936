// Loads and stores with a hint for the caches. Only `__ldg` takes another path; none changes the sectors
// moved.

template <class T> [[intrinsic("load_read_only")]] T __ldg(const T* address);

#define LOAD(name) template <class T> T name(const T* address) { return *address; }
LOAD(__ldca) LOAD(__ldcg) LOAD(__ldcs) LOAD(__ldlu) LOAD(__ldcv)

#define STORE(name) template <class T, class U> void name(T* address, U value) { *address = value; }
STORE(__stwb) STORE(__stcg) STORE(__stcs) STORE(__stwt)

// An asynchronous copy is counted as the load and the store that it stands for, and is done at once.
void __pipeline_memcpy_async(void* to, const void* from, size_t bytes) {
    if (bytes == 16) *(uint4*)to = *(const uint4*)from;
    else if (bytes == 8) *(uint2*)to = *(const uint2*)from;
    else *(unsigned*)to = *(const unsigned*)from;
}
void __pipeline_commit() {}
void __pipeline_wait_prior(size_t pending) {}
