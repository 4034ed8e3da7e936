//! What CUDA programmers usually mean by a name, for where the code itself does not say.

/// The value of a constant whose name says nothing.
pub const ANY_CONSTANT: u32 = 32;

/// A name split into lower-case words: `numHeads`, `num_heads` and `NUM_HEADS` are all "num heads".
pub struct Words(String);

impl Words {
    pub fn of(name: &str) -> Self {
        let name = name.rsplit('.').next().unwrap_or(name);
        let (mut words, mut last) = (String::from(" "), '_');
        for letter in name.chars() {
            let starts_word =
                letter.is_uppercase() && last.is_lowercase() || letter.is_numeric() != last.is_numeric();
            if (starts_word || !letter.is_alphanumeric()) && !words.ends_with(' ') {
                words.push(' ');
            }
            words.extend(letter.is_alphanumeric().then(|| letter.to_ascii_lowercase()));
            last = letter;
        }
        Self(words.trim_end().to_owned() + " ")
    }

    /// Whether it holds one of some words, or its plural. They are parted by spaces, and a `-` joins two.
    pub fn has(&self, list: &str) -> bool {
        let holds = |word: &str| ["", "s"].iter().any(|end| self.0.contains(&format!(" {word}{end} ")));
        list.replace(' ', "|").replace('-', " ").split('|').any(holds)
    }

    /// Whether it is one of some words, and no more.
    pub fn is(&self, list: &str) -> bool {
        list.split(' ').any(|word| self.0.trim() == word)
    }

    pub fn is_size(&self) -> bool {
        self.has("n m size len length count num total numel element")
            || self.has("width height depth row col dim nx ny nz w h pitch")
    }

    pub fn is_tile(&self) -> bool {
        self.has("tile block blocksize blk thread tpb bdim bdimx bdimy")
            && !self.has("per-thread num-block n-block")
            || self.is("bs bc br ts nt")
    }

    /// The value of something that is small whatever the size of the problem.
    pub fn small_value(&self) -> Option<u32> {
        const USUAL: [(&str, u32); 9] = [
            ("ipad padding pad dilation group incx incy stride-h stride-w conv-stride", 1),
            ("radius rad halo apron", 2),
            ("ksize kh kw kernel-size kernel-width kernel-height kernel-h kernel-w kernel-dim window", 3),
            (
                "filter-size filter-width filter-height filter-dim mask-width mask-size mask-dim mask-length",
                3,
            ),
            ("batch batchsize num-head n-head nh pool-size", 2),
            ("per-thread unroll coarse coarsening vec vector-size pack factor wpt", 4),
            ("iter iteration niter repeat rep round num-step n-step nstep", 8),
            ("warp-size warpsize", 32),
            ("num-bin n-bin nbin bin-count bucket", 256),
        ];
        let usual = USUAL.iter().find(|(list, _)| self.has(list)).filter(|_| !self.has("batch-stride"));
        usual.map(|(_, value)| *value).or(self.is("channels").then_some(3))
    }

    /// The value of a floating-point quantity, where the name is one's.
    pub fn real_value(&self) -> Option<f64> {
        const USUAL: [(&str, f64); 4] = [
            ("pi", std::f64::consts::PI),
            ("eps epsilon tolerance tol softening", 1e-5),
            ("dt lr rate", 0.01),
            ("alpha beta gamma sigma omega lambda threshold prob momentum dx dy dz", 0.5),
        ];
        USUAL.iter().find(|(list, _)| self.has(list)).map(|(_, value)| *value)
    }

    /// The value of a compile-time constant, in a file whose threads are laid out in one or two dimensions.
    pub fn constant_value(&self, two_dimensional: bool) -> Option<u32> {
        const PARTS: [(&str, u32); 3] = [("bm bn", 128), ("bk tm tn", 8), ("wm wn", 64)];
        let part = PARTS.iter().find(|(list, _)| self.is(list)).map(|(_, value)| *value);
        let small = part.or(self.small_value()).or(self.has("block-row num-warp warps-per").then_some(8));
        small.or(match (self.is_tile(), two_dimensional) {
            (true, true) => Some(16),
            (true, false) => Some(256),
            (false, _) if two_dimensional || self.has("dim head") => self.is_size().then_some(64),
            (false, _) => self.is_size().then_some(1024),
        })
    }

    /// The built-in type that an undefined type most likely stands for.
    pub fn scalar_type(&self) -> &'static str {
        const USUAL: [(&str, &str); 6] = [
            ("uchar byte u-8 uint-8 pixel", "unsigned char"),
            ("ushort u-16 uint-16", "unsigned short"),
            ("u-64 uint-64 ull ll i-64 int-64", "long long"),
            ("uint u-32 dword unsigned", "unsigned"),
            ("int index idx i-32 size id offset key count", "int"),
            ("double f-64", "double"),
        ];
        USUAL.iter().find(|(list, _)| self.has(list)).map_or("float", |(_, name)| name)
    }

    /// What a variable that a fragment uses without defining it would hold, if it is a thread's index.
    pub fn thread_index(&self) -> Option<&'static str> {
        const USUAL: [(&str, &str); 8] = [
            ("i idx index id gid x ix col gtid", "blockIdx.x * blockDim.x + threadIdx.x"),
            ("y iy row j", "blockIdx.y * blockDim.y + threadIdx.y"),
            ("tid tx t thid", "threadIdx.x"),
            ("ty", "threadIdx.y"),
            ("bx bid", "blockIdx.x"),
            ("by", "blockIdx.y"),
            ("lane", "threadIdx.x % 32"),
            ("warp", "threadIdx.x / 32"),
        ];
        USUAL.iter().find(|(list, _)| self.is(list)).map(|(_, code)| *code)
    }
}

/// Whether a name is written as constants are: `N`, `TILE_WIDTH`, `kBlockSize`.
pub fn is_constant(name: &str) -> bool {
    let after_k = name.strip_prefix('k').is_some_and(|rest| rest.starts_with(char::is_uppercase));
    after_k || !name.contains(char::is_lowercase)
}
