# Everything is built in the release profile, so that Binaryen's C++ is compiled only once.
CARGO := cargo
CARGO_FLAGS := --release --locked
PATC := target/release/patc
EXAMPLE ?= examples/hello.patlang
# Every check shares one prefix, and leaves the user's own alone.
export WINEPREFIX ?= $(CURDIR)/target/tmp/wine

# Debian's names. A file in make/ can add to these lists, and add prerequisites to `test`, `lint` and `bench`.
BUILD_PACKAGES := g++ llvm-22-dev clang-22 lld-22 libpolly-22-dev libzstd-dev zlib1g-dev libffi-dev \
	wasi-libc libclang-rt-22-dev libclang-rt-22-dev-wasm32
TEST_PACKAGES := wine wine64
LINT_PACKAGES :=
BENCH_PACKAGES := libgmp-dev luajit time wine wine64

.DEFAULT_GOAL := build
.PHONY: build run test bench bench-languages bench-targets build-packages test-packages lint-packages bench-packages

include $(wildcard make/*.mk)

build: build-packages
	$(CARGO) build $(CARGO_FLAGS) $(BUILD_TOO)

run: build
	$(PATC) run $(EXAMPLE)

# The tests turn on more features of some dependencies, so a build without them would compile patc a second time.
test lint test-package: BUILD_TOO := --bins --tests

test: build test-packages
	$(CARGO) test $(CARGO_FLAGS) --no-fail-fast

bench: bench-packages
	cargo bench --locked --bench backends --bench embedding

# For a few programs: make bench-languages ARGS='fib json'
bench-languages bench-targets: bench-%: bench-packages
	cargo bench --locked --bench $* -- $(ARGS)

build-packages:
	@scripts/install-packages $(BUILD_PACKAGES)

test-packages: build-packages
	@scripts/install-packages $(TEST_PACKAGES)

lint-packages: build-packages
	@scripts/install-packages $(LINT_PACKAGES)

bench-packages: build-packages
	@scripts/install-packages $(BENCH_PACKAGES)
