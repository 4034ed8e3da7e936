#!/usr/bin/env bash
# Installs the committed command-line tool as a user would, from a git URL, and has it count a program's sectors.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The debug profile installs the same sources and features in a fraction of the time.
cargo install --quiet --locked --debug --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" \
  --root "$scratch" --target-dir "$checkout/target/install" warplens

cat > copy.cu <<'CUDA'
__global__ void copy(float *out, const float *in) { out[threadIdx.x] = in[8 * threadIdx.x]; }
int main() {
  float *in, *out;
  cudaMalloc(&in, 1024);
  cudaMalloc(&out, 1024);
  copy<<<1, 32>>>(out, in);
}
CUDA
bin/warplens analyze copy.cu --json | node -e '
  const { launches } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  require("node:assert").equal(launches[0].lines.find((row) => row.op === "load").transactions, 32);
'
echo "cargo install: the installed tool counts 32 sectors for a stride of 8"
