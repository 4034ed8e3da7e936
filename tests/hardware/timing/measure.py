"""Times every pair on the GPU at hand, and prints the table that measured.tsv holds. Needs nvcc and ncu."""

import csv
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

RUNS = 3

# One program runs all the pairs, so that the profiler starts only once.
PRELUDE = """
#include <vector>
std::vector<void *> buffers;
template <typename T> void allocate(T **buffer, size_t bytes) {
    cudaMalloc(buffer, bytes);
    buffers.push_back(*buffer);
}
void run(int (*pair)()) {
    if (pair() != 0) exit(1);
    for (void *buffer : buffers) cudaFree(buffer);
    buffers.clear();
}
#define cudaMalloc allocate
"""


def program(pairs: list[Path]) -> str:
    lines = [PRELUDE, f'#include "{Path(__file__).resolve().with_name("zeros.h")}"']
    lines += [f'namespace pair{i} {{\n#include "{path.resolve()}"\n}}' for i, path in enumerate(pairs)]
    calls = "".join(f"run(pair{i}::main);" for i in range(len(pairs)))
    return "\n".join([*lines, f"int main() {{ for (int i = 0; i < {RUNS}; i++) {{ {calls} }} }}"])


def main() -> None:
    pairs = [Path(name) for name in sys.argv[1:]] or sorted(Path(__file__).parent.glob("*/*.cu"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "all.cu").write_text(program(pairs))
        subprocess.run("nvcc -O3 -std=c++17 -arch=native all.cu -o all".split(), cwd=folder, check=True)
        profile = "ncu --csv --print-units base --clock-control none --metrics gpu__time_duration.sum ./all"
        output = subprocess.check_output(profile.split(), cwd=folder, text=True)
    times: dict[int, list[float]] = defaultdict(list)
    for launch, row in enumerate(csv.DictReader(line for line in output.splitlines() if line.startswith('"'))):
        times[launch % (2 * len(pairs))].append(float(row["Metric Value"].replace(",", "")) / 1000)
    print("program\tbefore_us\tafter_us")
    for i, path in enumerate(pairs):
        before, after = (statistics.median(times[2 * i + side]) for side in (0, 1))
        print(f"{path.parent.name}/{path.stem}\t{before:.1f}\t{after:.1f}")


if __name__ == "__main__":
    main()
