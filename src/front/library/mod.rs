//! The CUDA, C and C++ libraries that programs see.
