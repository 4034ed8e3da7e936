// What the device's functions compute. A check that fails prints its line.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
namespace cg = cooperative_groups;

#define EXPECT(...) if (!(__VA_ARGS__)) printf("line %d, thread %d\n", __LINE__, threadIdx.x)

__global__ void scalars(int one) {
    EXPECT(__popc(0xff * one) == 8 && __clz(one) == 31 && __ffs(8 * one) == 4 && __brev(one) == 1u << 31);
    EXPECT(__byte_perm(0x33221100 * one, 0x77665544, 0x7410) == 0x77441100);
    EXPECT(__funnelshift_l(0xf0000000, one, 4) == 0x1f && __mulhi(-one, 2) == -1 && __mul24(0x1000003 * one, 2) == 6);
    EXPECT(__vaddus4(0xf0100001 * one, 0x20200002) == 0xff300003 && __vcmpgts2(0xffff0002 * one, 0x00000001) == 0xffff);
    EXPECT(__vabsdiffu4(0x0109 * one, 0x0502) == 0x0407 && __dp4a(0x02ff * one, 0x0303, 10) == 13);
    EXPECT(__float2int_rn(2.5f * one) == 2 && __float2int_rd(-0.5f * one) == -1 && __float_as_uint(one) == 0x3f800000);
    EXPECT(min(one, 2u) == 1 && max(0.5f, (float)one) == 1 && __saturatef(3 * one) == 1 && rsqrt(4.0 * one) == 0.5);
    EXPECT(fabs(erf(erfinv(0.9 * one)) - 0.9) < 1e-14 && __fdividef(one, 4) == 0.25f);

    half third = __float2half(one / 3.0f);
    half2 pair = __hfma2(__floats2half2_rn(one, 2), __float2half2_rn(3), __half2half2(one));
    EXPECT(__half_as_ushort(third) == 0x3555 && __low2float(pair) == 4 && __high2float(pair) == 7 && third < pair.x);
    EXPECT(__bfloat162float(__float2bfloat16(257.0f * one) + nv_bfloat16(2.0f)) == 258);
    EXPECT(cuCrealf(cuCmulf(make_cuComplex(0, one), make_cuComplex(0, 2))) == -2);

    float words[4];
    unsigned bits;
    memset(words, 0, sizeof words);
    words[one] = 1;
    memcpy(&bits, &words[1], 4);
    EXPECT(bits == 0x3f800000 && words[2] == 0);

    curandState state;
    curand_init(1, 2, 0, &state);
    float sum = 0;
    for (int i = 0; i < 400; i++) sum += curand_uniform(&state);
    EXPECT(sizeof state == 48 && sum > 170 && sum < 230);
}

__global__ void lanes() {
    int lane = threadIdx.x % 32;
    EXPECT(__shfl_sync(~0u, lane, 3, 8) == lane / 8 * 8 + 3);
    EXPECT(__shfl_up_sync(~0u, lane, 2, 16) == (lane % 16 < 2 ? lane : lane - 2));
    EXPECT(__shfl_down_sync(~0u, lane * 0.5, 30) == (lane < 2 ? lane + 30 : lane) * 0.5);
    EXPECT(__half2float(__shfl_xor_sync(~0u, __int2half_rn(lane), 1)) == (lane ^ 1));
    EXPECT(__ballot_sync(~0u, lane < 4) == 15 && __any_sync(~0u, lane == 9) && !__all_sync(~0u, lane));
    EXPECT(__match_any_sync(~0u, lane / 16) == 0xffffu << lane / 16 * 16 && __reduce_add_sync(~0u, lane) == 496);
    EXPECT(__syncthreads_count(lane == 0) == 2 && __syncthreads_or(threadIdx.x == 63));

    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
    EXPECT(tile.meta_group_rank() == threadIdx.x / 8 && tile.meta_group_size() == 8 && tile.ballot(lane % 8 < 2) == 3);
    EXPECT(cg::reduce(tile, lane, cg::greater<int>()) == (lane | 7) && cg::exclusive_scan(tile, 2) == lane % 8 * 2);
    cg::sync(block);
    if (lane % 3 == 1) {
        cg::coalesced_group active = cg::coalesced_threads();
        EXPECT(active.size() == 11 && active.thread_rank() == lane / 3 && active.shfl(lane, 1) == 4);
    }
    EXPECT(cg::this_grid().thread_rank() == blockIdx.x * 64 + threadIdx.x);
}

__managed__ int total = 1000, highest;
__managed__ unsigned wrapped;
__managed__ half2 halves;

__global__ void atomics() {
    atomicSub(&total, 2);
    atomicMax(&highest, (int)threadIdx.x);
    atomicInc(&wrapped, 9);
    atomicAdd(&halves, __floats2half2_rn(1, 0.5f));
}

int main() {
    scalars<<<1, 1>>>(1);
    lanes<<<2, 64>>>();
    atomics<<<1, 64>>>();
    cudaDeviceSynchronize();
    printf("%d %d %u %g %g\n", total, highest, wrapped, __low2float(halves), __high2float(halves));
}
