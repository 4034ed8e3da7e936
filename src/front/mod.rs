//! Compiles CUDA C++ to IR.

mod lex;
mod library;
mod preprocess;
mod token;
