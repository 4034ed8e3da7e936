//! Writes random programs whose one function runs as a kernel, or with `ON_HOST` as a loop over threads.
//!
//! A thread touches only its own slices, so both give the same output. Its pointers overlap, so a wrong
//! verdict of the alias analysis changes that output.

const PROGRAM: &str = r#"
#include <cstdio>
const int THREADS = 40, SLICE = 96, TILE = 32;
struct Pair { unsigned low, high; };
union Word { unsigned whole; unsigned char bytes[4]; unsigned short halves[2]; };

__host__ __device__ const unsigned& larger(const unsigned& a, const unsigned& b) { return a < b ? b : a; }

__host__ __device__ void work(unsigned* a, unsigned* b, uint4* v, unsigned* s, int t, int n) {
    unsigned x = a[0], y = t, z = 7, local[4] = {1, 2, 3, 4};
    int i = t % 5, m = b[1] % 11;
    Word word = {x};
    Pair pair = {y, z};
    uint4 quad = {};
BODY
done:
    a[40] += x + 3 * y + 5 * z + word.whole + pair.low * pair.high + local[i & 3] + quad.x + quad.w;
}

#ifndef ON_HOST
__global__ void kernel(unsigned* a, unsigned* b, uint4* v, int n) {
    __shared__ unsigned tile[THREADS * TILE];
    int t = threadIdx.x;
    for (int k = 0; k < TILE; k++) tile[t * TILE + k] = k * t;
    __syncthreads();
    work(a + t * SLICE, b + t * SLICE, v + t * (SLICE / 4), tile + t * TILE, t, n);
    __syncthreads();
    for (int k = 0; k < TILE; k++) a[t * SLICE + 41] = a[t * SLICE + 41] * 3 + tile[t * TILE + k];
}
#endif

int main() {
    unsigned* data;
    cudaMallocManaged(&data, THREADS * SLICE * 4);
    for (int i = 0; i < THREADS * SLICE; i++) data[i] = i * 2654435761u >> 9;
#ifdef ON_HOST
    for (int t = 0; t < THREADS; t++) {
        unsigned tile[TILE], *a = data + t * SLICE;
        for (int k = 0; k < TILE; k++) tile[k] = k * t;
        work(a, a + SKEW, (uint4*)a, tile, t, ROUNDS);
        for (int k = 0; k < TILE; k++) a[41] = a[41] * 3 + tile[k];
    }
#else
    kernel<<<1, THREADS>>>(data, data + SKEW, (uint4*)data, ROUNDS);
    cudaDeviceSynchronize();
#endif
    unsigned hash = 0;
    for (int i = 0; i < THREADS * SLICE; i++) hash = hash * 31 + data[i];
    printf("%u\n", hash);
}
"#;

/// Each `$` and its letter is filled in: statement, block, expression, condition, place, index, variable,
/// field, number, or the counter of a new loop. Counters stay within 0 to 12, and indices within 0 to 31.
const SIMPLE: &[&str] = &[
    "$v = $e;",
    "$v += $p;",
    "$p = $e;",
    "$p += $e;",
    "$p = $p;",
    "$p = 0;",
    "$v += s[$n] * s[$n] + s[4] + s[5] + s[6];",
    "{ unsigned* p = $c ? a : b; p[$i] ^= $e; }",
    "{ int j = $i & 28; s[j] = $e; s[j + 1] = $e; s[j + 2] = $e; s[j + 3] = $e; }",
    "quad = v[$n];",
    "v[$n] = quad;",
    "v[i].x += $e; v[i].y = $e; v[i].z = quad.$f; v[i].w++;",
    "{ uint4 q = v[i]; $v += q.$f + q.$f; }",
    "word.bytes[$n & 3] = $e;",
    "pair = Pair{pair.high, $e};",
    "i = $e % 5;",
];
const NESTED: &[&str] = &[
    "if ($c) $b",
    "if ($c) $b else $b",
    "if ($c) a[i] = $e; else a[i] = $e;",
    "if ($c) $v = a[$i] * 3; else $v = b[$i] * 5;",
    "b[i] = $e; if ($c) b[i] = $e;",
    "switch ($e % 4) { case 0: $s break; case 1: $s case 2: $s break; default: $s }",
    "if ($c && $c) goto done;",
];
const LOOPS: &[&str] = &[
    "for (int $k = 0; $k < $n; $k++) $b",
    "for (int $k = 0; $k < n; $k++) $b",
    "for (int $k = 0; $k < m; $k++) $b",
    "for (int $k = t % 5; $k <= n; $k += 2) $b",
    "for (int $k = m; $k > 0; $k--) $b",
    "for (int $k = m, step = t % 3 + 1; $k < n; $k += step) $b",
    "for (unsigned $k = t % 3; $k < m; $k += 2) $b",
    "for (int $k = 8; $k > 0; $k /= 2) $b",
    "for (int $k = 0; $k < 9 && $k < m; $k++) $b",
    "for (int $k = 0; $k < m; $k++) { $s if ($c) break; $s }",
    "for (int $k = 0; $k < n; $k++) { if ($c) continue; $s $s }",
    "for (int $k = 0; $k < m; $k++) { a[$k + 1] += a[$k]; $v += s[$k] * s[$k + 1]; }",
    "_Pragma(\"unroll 3\") for (int $k = 0; $k < m; $k++) $b",
    "{ int $k = 0; do { $s } while (++$k < m); }",
];
const EXPRESSIONS: &[&str] = &[
    "($e + $e)",
    "($e * $e)",
    "($e ^ $e >> $n)",
    "($e - $n)",
    "($c ? $p : $e)",
    "larger($p, $v)",
    "($p >> 8 & 255)",
];
const OPERANDS: &[&str] = &["$v", "$p", "$p", "$nu", "unsigned(word.halves[$n & 1])", "pair.low", "quad.$f"];
const CONDITIONS: &[&str] =
    &["$v & 1", "$p % 3 == 0", "t < 9 * $n", "i == $n", "n > $n", "(m > 4 || $p & 2)"];
const PLACES: &[&str] =
    &["a[$i]", "a[$i]", "b[$i]", "s[$i]", "s[$i]", "v[i].$f", "local[$i & 3]", "local[2]"];
const INDICES: &[&str] = &["$n", "i", "i + 1", "2 * i + 1", "$k", "$k + 1", "$k + i", "2 * $k", "$v % 32"];

struct Writer {
    state: u64,
    text: String,
    /// How many loops and how many blocks are open, and how deep the expression is.
    loops: usize,
    blocks: usize,
    operators: usize,
}

pub fn program(seed: u64) -> String {
    let mut writer = Writer { state: seed, text: String::new(), loops: 0, blocks: 0, operators: 0 };
    (0..3 + writer.below(6)).for_each(|_| writer.statement());
    let (skew, rounds) = (writer.below(3), 1 + writer.below(12));
    PROGRAM
        .replace("BODY", &writer.text)
        .replace("SKEW", &skew.to_string())
        .replace("ROUNDS", &rounds.to_string())
}

impl Writer {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % bound
    }

    fn statement(&mut self) {
        let kind = if self.blocks < 3 { self.below(4) } else { 3 };
        let is_loop = kind == 0 && self.loops < 2;
        (self.blocks, self.loops) = (self.blocks + 1, self.loops + usize::from(is_loop));
        self.write_one_of(if is_loop {
            LOOPS
        } else if kind < 2 {
            NESTED
        } else {
            SIMPLE
        });
        (self.blocks, self.loops) = (self.blocks - 1, self.loops - usize::from(is_loop));
        self.text.push('\n');
    }

    fn expression(&mut self) {
        self.operators += 1;
        let is_operand = self.operators > 2 || self.below(2) == 0;
        self.write_one_of(if is_operand { OPERANDS } else { EXPRESSIONS });
        self.operators -= 1;
    }

    fn write_one_of(&mut self, patterns: &[&str]) {
        let mut pieces = patterns[self.below(patterns.len())].split('$');
        self.text.extend(pieces.next());
        for piece in pieces {
            self.fill(piece.as_bytes()[0]);
            self.text += &piece[1..];
        }
    }

    fn fill(&mut self, letter: u8) {
        match letter {
            b's' => self.statement(),
            b'b' => self.write_one_of(&["{ $s }", "{ $s $s }"]),
            b'e' => self.expression(),
            b'c' => self.write_one_of(CONDITIONS),
            b'p' => self.write_one_of(PLACES),
            b'i' => {
                self.text.push('(');
                self.write_one_of(INDICES);
                self.text.push(')');
            }
            b'v' => self.write_one_of(&["x", "y", "z"]),
            b'f' => self.write_one_of(&["x", "y", "z", "w"]),
            b'n' => self.write_one_of(&["0", "1", "2", "3", "5"]),
            _ => self.text += ["i", "k", "l"][self.loops],
        }
    }
}
