// The twins of kernels.cu, for Oclgrind.

kernel void copy(global const float* in, global float* out, int n) {
    int i = get_global_id(0);
    if (i < n) out[i] = in[i];
}

kernel void transpose(global const float* in, global float* out, int n) {
    local float tile[32][33];
    int x = get_group_id(0) * 32 + get_local_id(0), y = get_group_id(1) * 32 + get_local_id(1);
    for (int j = 0; j < 32; j += 8) tile[get_local_id(1) + j][get_local_id(0)] = in[(y + j) * n + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    x = get_group_id(1) * 32 + get_local_id(0), y = get_group_id(0) * 32 + get_local_id(1);
    for (int j = 0; j < 32; j += 8) out[(y + j) * n + x] = tile[get_local_id(0)][get_local_id(1) + j];
}

kernel void product(global const float* a, global const float* b, global float* c, int n) {
    int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

kernel void tiled_product(global const float* a, global const float* b, global float* c, int n) {
    local float left[16][16], right[16][16];
    int x = get_local_id(0), y = get_local_id(1), column = get_group_id(0) * 16 + x, row = get_group_id(1) * 16 + y;
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; k++) sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
}

kernel void reduce(global const float* in, global float* out, int n) {
    local float sums[256];
    int t = get_local_id(0), i = get_global_id(0);
    sums[t] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int stride = get_local_size(0) / 2; stride > 0; stride >>= 1) {
        if (t < stride) sums[t] += sums[t + stride];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) out[get_group_id(0)] = sums[0];
}

kernel void stencil(global const float* in, global float* out, int n) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x > 0 && x < n - 1 && y > 0 && y < n - 1) {
        int i = y * n + x;
        out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
    }
}

kernel void gather(global const int* index, global const float* in, global float* out, int n) {
    int i = get_global_id(0);
    if (i < n) out[i] = in[index[i]];
}

kernel void collatz(global const int* starts, global int* out, int n) {
    int i = get_global_id(0);
    unsigned x = starts[i] % 1000 + 1;
    int steps = 0;
    for (; x != 1; steps++) {
        if (x % 2 == 0) x /= 2;
        else x = 3 * x + 1;
    }
    out[i] = steps;
}

kernel void ragged(global const int* lengths, global const float* in, global float* out, int n) {
    int i = get_global_id(0);
    int length = lengths[i] % 32;
    float sum = 0;
    for (int k = 0; k < length; k++) sum += in[(k * 256 + i) % n];
    out[i] = sum;
}

kernel void histogram(global const int* values, global int* bins, int n) {
    local int counts[256];
    counts[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&counts[values[get_global_id(0)] % 256], 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[get_local_id(0)], counts[get_local_id(0)]);
}

kernel void forces(global const float* x, global const float* y, global float* out, int n) {
    int i = get_global_id(0);
    float sum = 0;
    for (int j = 0; j < n; j++) {
        float dx = x[j] - x[i], dy = y[j] - y[i];
        float distance = sqrt(dx * dx + dy * dy + 0.01f);
        sum += dx / (distance * distance * distance);
    }
    out[i] = sum;
}
