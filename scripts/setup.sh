#!/usr/bin/env bash
# Installs whatever is missing for one job: `setup.sh build`, `test` or `bench`.
# Toolchains go into .tools/, which the Makefile puts first on PATH. Browsers are system packages.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$PWD/.tools
conda=$(command -v micromamba || command -v mamba || command -v conda || true)

have() { command -v "$1" >/dev/null; }
fail() { echo "setup: $*" >&2; exit 1; }

has_wasm_target() { have rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }

# The build tools are TypeScript, which Node runs by itself from 22.18.
has_node() { have node && [ "$(node -p 'Boolean(process.features.typescript)')" = true ]; }

has_toolchain() { has_wasm_target && has_node && have wasm-pack && have wasm-opt; }

toolchain_from_conda() {
  rm -rf "$tools/env"
  "$conda" env create --yes --quiet --prefix "$tools/env" --file environment.yml
}

toolchain_from_rustup() {
  have rustup && have npm || fail "install micromamba, or rustup and Node, and try again"
  # An offline rustup waits without end, so it gets two minutes.
  has_wasm_target || perl -e 'alarm 120; exec @ARGV' rustup target add wasm32-unknown-unknown ||
    fail "rustup could not add the wasm32 target; install micromamba and try again"
  have wasm-pack || cargo install --locked --root "$tools" wasm-pack
  have wasm-opt || npm install --global --prefix "$tools" binaryen
  has_node || npm install --global --prefix "$tools" node@24
}

toolchain() {
  has_toolchain && return
  if [ -n "$conda" ]; then toolchain_from_conda; else toolchain_from_rustup; fi
  hash -r
}

# The tool and the crate must be of one version.
wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  have wasm-bindgen && [ "$(wasm-bindgen --version)" = "wasm-bindgen $version" ] && return
  cargo install --locked --force --root "$tools" --version "$version" --bin wasm-bindgen wasm-bindgen-cli
}

node_modules() {
  [ www/node_modules/.package-lock.json -nt www/package-lock.json ] || npm ci --prefix www
}

# system_package PACKAGE COMMAND...: installs the Debian package unless one of the commands is there.
system_package() {
  local package=$1 command sudo=
  shift
  for command in "$@"; do have "$command" && return; done
  have apt-get || fail "install $package with your system's package manager, and try again"
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$package"
}

browser() { system_package chromium chromium chromium-browser google-chrome; }

# The embedding recipes are tested in the real site generators.
site_generators() {
  system_package mkdocs mkdocs
  have mdbook && return
  if [ -n "$conda" ]; then
    "$conda" create --yes --quiet --prefix "$tools/mdbook" --override-channels --channel conda-forge mdbook
  else
    cargo install --locked --debug --root "$tools" mdbook
  fi
}

case ${1-} in
  build) toolchain; wasm_bindgen; node_modules ;;
  test) browser; system_package firefox-esr firefox-esr firefox; site_generators ;;
  bench) browser; system_package oclgrind oclgrind-kernel ;;
  *) fail "usage: setup.sh build|test|bench" ;;
esac
