# Each of run, build, test and bench installs what it needs first; see scripts/setup.sh.

export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/.tools/env/bin:$(CURDIR)/.tools/mdbook/bin:$(PATH)
export RUSTUP_AUTO_INSTALL := 0

# With a shell of its own, make looks every command up on the PATH above.
SHELL := /usr/bin/env bash
NPM := npm --prefix www --silent
PORT ?= 4173

ENGINE := $(shell find src www/package -type f) Cargo.toml Cargo.lock wasm-pack.toml www/tools/build-wasm.ts

.PHONY: run build site cli test lint bench clean setup
.NOTPARALLEL:
.DELETE_ON_ERROR:

run: site
	$(NPM) run preview -- --port $(PORT)

build: site cli

site: pkg/warplens_bg.wasm
	$(NPM) run build
	$(NPM) run build -- --mode package

cli: | setup
	cargo build --release --locked

test: lint site
	scripts/setup.sh test
	cargo test --locked
	$(NPM) test
	$(NPM) run test:browser
	scripts/check-cargo-install.sh

lint: pkg/warplens_bg.wasm
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --target wasm32-unknown-unknown --no-default-features -- -D warnings
	$(NPM) run lint
	$(NPM) run types

bench: build
	scripts/setup.sh bench
	node bench/run.mjs

clean:
	rm -rf dist pkg target

setup:
	@scripts/setup.sh build

pkg/warplens_bg.wasm: $(ENGINE) | setup
	node www/tools/build-wasm.ts
