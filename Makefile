# Everything is built in the release profile, so that Binaryen's C++ is compiled only once.
CARGO_FLAGS := --release --locked
PATC := target/release/patc
EXAMPLE ?= examples/hello.patlang

# Debian's names. A file in make/ can add to these lists, and add prerequisites to `test`, `lint` and `bench`.
BUILD_PACKAGES := g++ llvm-22-dev clang-22 lld-22 libpolly-22-dev libzstd-dev zlib1g-dev libffi-dev \
	wasi-libc libclang-rt-22-dev libclang-rt-22-dev-wasm32
TEST_PACKAGES := wine wine64 nodejs
LINT_PACKAGES := clang-format-22
BENCH_PACKAGES := libgmp-dev luajit nodejs time

.DEFAULT_GOAL := build
.PHONY: build run test lint bench bench-languages build-packages test-packages lint-packages bench-packages

include $(wildcard make/*.mk)

build: build-packages
	cargo build $(CARGO_FLAGS)

run: build
	$(PATC) run $(EXAMPLE)

test: test-packages
	cargo test $(CARGO_FLAGS) --no-fail-fast

lint: lint-packages
	cargo fmt --all --check
	cargo clippy $(CARGO_FLAGS) --all-targets -- --deny warnings

bench: bench-packages
	cargo bench --locked --bench backends --bench embedding

# For another engine or a few programs: make bench-languages ARGS='--engine wasm32 fib json'
bench-languages: bench-packages
	cargo bench --locked --bench languages -- $(ARGS)

build-packages:
	@scripts/install-packages $(BUILD_PACKAGES)

test-packages: build-packages
	@scripts/install-packages $(TEST_PACKAGES)

lint-packages: build-packages
	@scripts/install-packages $(LINT_PACKAGES)

bench-packages: build-packages
	@scripts/install-packages $(BENCH_PACKAGES)
