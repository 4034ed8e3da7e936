//! Lists the embedded headers, the real headers that they replace, and the libraries that they do not.

/// The macros that every program and header starts with.
pub const MACROS: &str = include_str!("headers/macros.h");

pub struct Header {
    pub text: &'static str,
    /// It is read only for a program with one of these words in some identifier; if there are none, always.
    pub cues: &'static str,
    /// It is read only for a program that also mentions `std`, or Thrust.
    pub needs_std: bool,
    /// It stands in for headers that people forget to paste, and yields to any declaration of theirs.
    pub is_stand_in: bool,
}

impl Header {
    pub fn is_wanted_by(&self, identifiers: &str) -> bool {
        let holds = |cues: &str| cues.split(' ').any(|cue| identifiers.contains(cue));
        holds(self.cues) && (!self.needs_std || holds("std thrust"))
    }

    const fn for_std(self) -> Self {
        Self { needs_std: true, ..self }
    }

    const fn stand_in(self) -> Self {
        Self { is_stand_in: true, ..self }
    }
}

macro_rules! header {
    ($file:literal $(, $cues:literal)?) => {
        Header {
            text: include_str!(concat!("headers/", $file)),
            cues: concat!($($cues)?),
            needs_std: false,
            is_stand_in: false,
        }
    };
}

/// A header uses only those before it, and is never read without them.
pub const HEADERS: &[Header] = &[
    header!("base.h"),
    header!("vector_types.h"),
    header!("math.h"),
    header!("float_intrinsics.h"),
    header!("rounding.h", "_rn _rz _ru _rd"),
    header!("integer_intrinsics.h"),
    header!("simd_words.h", "__v __dp"),
    header!("warp.h"),
    header!("atomics.h", "atomic"),
    header!("cache_hints.h", "__ld __st __pipeline"),
    header!("c_string.h"),
    header!("c_stdlib.h"),
    header!("c_stdio.h"),
    header!("c_time.h"),
    header!("c_calendar.h", "ctime gmtime localtime"),
    header!("cuda_errors.h"),
    header!("cuda_streams.h"),
    header!("cuda_device.h"),
    header!("cuda_properties.h", "DeviceProp Attr Occupancy"),
    header!("cuda_memory.h"),
    header!("cuda_graphs.h", "Graph Capture"),
    header!("cuda_arrays.h", "tex Tex surf Surf Resource Array Channel Extent Pos Pitched 3D"),
    header!("textures.h", "tex Tex surf Surf Resource"),
    header!("half.h", "half bfloat Half BFloat TensorAccessor"),
    header!("cu_complex.h", "Complex"),
    header!("curand.h", "curand"),
    header!("cublas.h", "cublas CUBLAS"),
    header!("nvtx.h", "nvtx"),
    header!("cooperative_groups.h", "cooperative_groups"),
    header!("std_traits.h").for_std(),
    header!("std_utility.h").for_std(),
    header!("std_memory.h", "_ptr make_ function").for_std(),
    header!("std_algorithm.h").for_std(),
    header!("std_sequences.h").for_std(),
    header!("std_string.h").for_std(),
    header!("std_maps.h", "map set").for_std(),
    header!("std_streams.h").for_std(),
    header!("std_random.h", "mt19937 rand distribution").for_std(),
    header!("std_chrono.h", "chrono ratio this_thread").for_std(),
    header!("std_thread.h", "thread mutex").for_std(),
    header!("std_complex.h", "complex polar").for_std(),
    header!("thrust.h", "thrust").for_std(),
    header!("torch.h", "Half BFloat TensorAccessor").stand_in(),
    header!("helpers.h").stand_in(),
    header!("helper_math.h", "float2 float3 float4 int2 int3 int4 clamp lerp").stand_in(),
];

/// Headers with a suffix whose contents the library has, or that programs include without need.
const PROVIDED: &str = "assert builtin_types complex cooperative_groups ctype cuComplex cuda cuda_bf16 \
    cuda_fp16 cuda_pipeline cuda_profiler_api cuda_runtime cuda_runtime_api cuda_texture_types curand \
    curand_kernel device_atomic_functions device_functions device_launch_parameters driver_types errno \
    fcntl float getopt inttypes limits malloc math math_constants math_functions memory nvToolsExt \
    nvtx3/nvToolsExt omp stdarg stdbool stddef stdint stdio stdlib string strings \
    texture_fetch_functions time unistd vector_functions vector_types";

/// Whether the library takes the place of a header, so that including it needs no note.
pub fn provides_header(path: &str) -> bool {
    match path.strip_suffix(".h") {
        Some(stem) => {
            PROVIDED.split(' ').any(|known| known == stem)
                || ["sys/", "bits/", "cooperative_groups/", "thrust/"]
                    .iter()
                    .any(|folder| stem.starts_with(folder))
        }
        None => !path.contains(['.', '/']),
    }
}

/// Each library that is not supported, after the starts of its identifiers and of its headers' paths.
const OUTSIDE: [(&str, &str); 21] = [
    ("cublas CUBLAS", "cuBLAS"),
    ("cudnn CUDNN", "cuDNN"),
    ("cufft CUFFT", "cuFFT"),
    ("cusparse CUSPARSE", "cuSPARSE"),
    ("cusolver CUSOLVER", "cuSOLVER"),
    ("cutlass cute.", "CUTLASS"),
    ("cub.", "CUB"),
    ("thrust.", "most of Thrust"),
    ("wmma. nvcuda. mma.", "the tensor cores' `wmma`"),
    ("cuda.", "libcu++"),
    ("torch TORCH at. ATen c10. AT_ pybind11 PYBIND11", "PyTorch"),
    ("nccl NCCL", "NCCL"),
    ("MPI_ mpi.", "MPI"),
    ("pthread", "POSIX threading"),
    ("npp Npp", "NPP"),
    ("nvrtc", "NVRTC"),
    ("nvml", "NVML"),
    ("cv. opencv", "OpenCV"),
    ("GL. GL_ GLUT glut glew glfw cudaGraphics cuda_gl", "OpenGL"),
    ("cudaGraph cudaKernelNode", "building a graph node by node"),
    (
        "CUdev CUcontext CUmodule CUfunction CUresult cuInit cuCtx cuDevice cuMem cuModule cuLaunch",
        "CUDA's driver API",
    ),
];

/// The unsupported library that an identifier or a header's path belongs to, as the subject of a sentence.
pub fn outside_library(name: &str) -> Option<&'static str> {
    // A start that ends in a full stop is a whole word.
    let starts = |start: &str| match start.strip_suffix('.') {
        Some(word) => name.split(['/', '.']).next() == Some(word),
        None => name.starts_with(start),
    };
    OUTSIDE.iter().find(|(all, _)| all.split(' ').any(starts)).map(|&(_, library)| library)
}
