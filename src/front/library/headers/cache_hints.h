// Loads and stores with a hint for the caches. Only `__ldg` takes another path; none changes the sectors moved.

template <class T> [[intrinsic("load_read_only")]] T __ldg(const T* address);

#define LOAD(name) template <class T> T name(const T* address) { return *address; }
LOAD(__ldca) LOAD(__ldcg) LOAD(__ldcs) LOAD(__ldlu) LOAD(__ldcv)

#define STORE(name) template <class T, class U> void name(T* address, U value) { *address = value; }
STORE(__stwb) STORE(__stcg) STORE(__stcs) STORE(__stwt)
