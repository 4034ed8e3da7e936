// Cooperative groups.

namespace cooperative_groups {

// Any group. Each kind of group hides `sync` with its own, which needs no test.
class thread_group {
  public:
    enum __reach { __within_warp, __whole_block, __whole_grid };
    thread_group(__reach reach, unsigned count, unsigned rank)
        : __extent(reach), __count(count), __rank(rank) {}
    unsigned size() const { return __count; }
    unsigned num_threads() const { return __count; }
    unsigned thread_rank() const { return __rank; }
    void sync() const {
        if (__extent == __within_warp) __sync_lanes();
        else if (__extent == __whole_block) __syncthreads();
        else __sync_grid();
    }

  private:
    __reach __extent;
    unsigned __count, __rank;
};

unsigned __block_threads() { return blockDim.x * blockDim.y * blockDim.z; }
unsigned __rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

class thread_block : public thread_group {
  public:
    thread_block() : thread_group(__whole_block, __block_threads(), __rank_in_block()) {}
    static void sync() { __syncthreads(); }
    static dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    static dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
    static dim3 group_dim() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
    static dim3 dim_threads() { return group_dim(); }
};

class grid_group : public thread_group {
  public:
    grid_group() : thread_group(__whole_grid, size(), thread_rank()) {}
    static void sync() { __sync_grid(); }
    static bool is_valid() { return true; }
    static unsigned long long num_blocks() { return (size_t)gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long block_rank() {
        return ((size_t)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static unsigned long long size() { return num_blocks() * __block_threads(); }
    static unsigned long long num_threads() { return size(); }
    static unsigned long long thread_rank() { return block_rank() * __block_threads() + __rank_in_block(); }
    static dim3 block_index() { return thread_block::group_index(); }
    static dim3 group_dim() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
    static dim3 dim_blocks() { return group_dim(); }
};

template <unsigned Size, class Parent = void> class thread_block_tile : public thread_group {
    static_assert(Size <= 32, "tiles of more than 32 threads are not supported");

  public:
    thread_block_tile(unsigned parent_size, unsigned parent_rank)
        : thread_group(__within_warp, Size, parent_rank % Size),
          __parent_size(parent_size), __parent_rank(parent_rank) {}
    template <class Other> thread_block_tile(const thread_block_tile<Size, Other>& other)
        : thread_group(other), __parent_size(other.__parent_size), __parent_rank(other.__parent_rank) {}
    static constexpr unsigned size() { return Size; }
    static constexpr unsigned num_threads() { return Size; }
    static void sync() { __sync_lanes(); }
    unsigned meta_group_rank() const { return __parent_rank / Size; }
    unsigned meta_group_size() const { return (__parent_size + Size - 1) / Size; }
    template <class T> T shfl(T value, int rank) const { return __shfl(value, rank, Size); }
    template <class T> T shfl_up(T value, int delta) const { return __shfl_up(value, delta, Size); }
    template <class T> T shfl_down(T value, int delta) const { return __shfl_down(value, delta, Size); }
    template <class T> T shfl_xor(T value, int flip) const { return __shfl_xor(value, flip, Size); }
    unsigned ballot(int predicate) const { return __by_rank(__ballot(predicate)); }
    int any(int predicate) const { return ballot(predicate) != 0; }
    int all(int predicate) const { return !any(!predicate); }
    template <class T> unsigned match_any(T value) const { return __by_rank(__match(value)); }
    static unsigned __by_rank(unsigned lanes) {
        return lanes >> (__lane() & -Size) & UINT_MAX >> (32 - Size);
    }
    static unsigned __lanes() { return UINT_MAX >> (32 - Size) << (__lane() & -Size); }

    unsigned __parent_size, __parent_rank;
};

class coalesced_group : public thread_group {
  public:
    explicit coalesced_group(unsigned lanes)
        : thread_group(__within_warp, __popc(lanes), __popc(lanes & ((1u << __lane()) - 1))), __mask(lanes) {}
    static void sync() { __sync_lanes(); }
    unsigned meta_group_rank() const { return 0; }
    unsigned meta_group_size() const { return 1; }
    template <class T> T shfl(T value, unsigned rank) const {
        return __shuffle(value, rank < size() ? __fns(__mask, 0, rank + 1) : __lane());
    }
    template <class T> T shfl_up(T value, int delta) const { return shfl(value, thread_rank() - delta); }
    template <class T> T shfl_down(T value, int delta) const { return shfl(value, thread_rank() + delta); }
    unsigned ballot(int predicate) const {
        return __reduce_or_sync(__mask, (unsigned)(predicate != 0) << thread_rank());
    }
    int any(int predicate) const { return __any_sync(__mask, predicate); }
    int all(int predicate) const { return __all_sync(__mask, predicate); }
    unsigned __lanes() const { return __mask; }

  private:
    unsigned __mask;
};

thread_block this_thread_block() { return thread_block(); }
grid_group this_grid() { return grid_group(); }
thread_block_tile<1> this_thread() { return thread_block_tile<1>(__block_threads(), __rank_in_block()); }
coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned Size, class Parent> thread_block_tile<Size> tiled_partition(const Parent& parent) {
    return thread_block_tile<Size>(parent.size(), parent.thread_rank());
}
template <class Parent> thread_group tiled_partition(const Parent& parent, unsigned size) {
    return thread_group(thread_group::__within_warp, size, parent.thread_rank() % size);
}
template <class Group, class Label> coalesced_group labeled_partition(const Group& group, Label label) {
    return coalesced_group(__match_any_sync(group.__lanes(), label));
}
template <class Group> coalesced_group binary_partition(const Group& group, bool side) {
    return labeled_partition(group, (int)side);
}

template <class Group> void sync(const Group& group) { group.sync(); }
template <class Group> void synchronize(const Group& group) { group.sync(); }
template <class Group> auto thread_rank(const Group& group) { return group.thread_rank(); }
template <class Group> auto group_size(const Group& group) { return group.size(); }

#define OPERATION(name, result) \
    template <class T> struct name { T operator()(T a, T b) const { return result; } };
OPERATION(plus, a + b) OPERATION(less, b < a ? b : a) OPERATION(greater, a < b ? b : a)
OPERATION(bit_and, a & b) OPERATION(bit_or, a | b) OPERATION(bit_xor, a ^ b)

template <unsigned Size, class Parent, class T, class Combine>
T reduce(const thread_block_tile<Size, Parent>& tile, T value, Combine combine) {
    for (int flip = Size / 2; flip > 0; flip /= 2) value = combine(value, tile.shfl_xor(value, flip));
    return value;
}
template <class T, class Combine> T reduce(const coalesced_group& group, T value, Combine combine) {
    return __reduce_lanes(group.__lanes(), value, combine);
}

template <class Group, class T, class Combine = plus<T>>
T inclusive_scan(const Group& group, T value, Combine combine = Combine()) {
    for (unsigned delta = 1; delta < group.size(); delta *= 2) {
        T before = group.shfl_up(value, delta);
        if (group.thread_rank() >= delta) value = combine(before, value);
    }
    return value;
}
template <class Group, class T, class Combine = plus<T>>
T exclusive_scan(const Group& group, T value, Combine combine = Combine()) {
    T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() ? before : T();
}

}
