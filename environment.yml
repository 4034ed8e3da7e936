# The toolchain, for a machine that lacks part of it. scripts/setup.sh installs this into .tools/.
name: warplens
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - wasm-pack
  - binaryen>=121
  - nodejs>=22.18
