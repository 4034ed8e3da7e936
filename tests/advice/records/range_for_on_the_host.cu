// fix: none
#include <cstdio>
#include <vector>

struct Sensor {
    int id;
    float reading;
    float calibration[4];
    double timestamp;
};

__global__ void over_limit(const Sensor *sensors, int *alarm, int n, float limit) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) alarm[i] = sensors[i].reading > limit;  // => array-of-structs
}

int main() {
    constexpr int n = 3000;
    std::vector<Sensor> sensors(n);
    int next = 0;
    for (auto &s : sensors) {
        s.id = next++;
        s.reading = s.id % 17;
    }
    Sensor *d_sensors;
    int *d_alarm;
    cudaMalloc(&d_sensors, sensors.size() * sizeof(Sensor));
    cudaMalloc(&d_alarm, n * sizeof(int));
    cudaMemcpy(d_sensors, sensors.data(), sensors.size() * sizeof(Sensor), cudaMemcpyHostToDevice);
    over_limit<<<(n + 255) / 256, 256>>>(d_sensors, d_alarm, n, 8);
    std::vector<int> alarm(n);
    cudaMemcpy(alarm.data(), d_alarm, n * sizeof(int), cudaMemcpyDeviceToHost);
    long total = 0;
    for (int i = 0; i < n; i++) total += alarm[i] * i;
    printf("%ld\n", total);
}
