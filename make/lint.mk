# `make lint` checks every language in the tree. `make lint-sources` is the part that compiles no Rust.
LINT_PACKAGES += clang-format-22 shellcheck lua-check
SOURCE_LINTS := lint-rust-format lint-c lint-javascript lint-python lint-shell lint-lua

# The tracked files that match these patterns. The benchmarks' versions in other languages keep their own style.
tracked = $(shell git ls-files -- $(1) ':!benches/programs' ':!benches/further')

C_WARNINGS := -std=c11 -Wall -Wextra -Werror -fsyntax-only -Iruntime-c
runtime_for = $(wildcard runtime-c/*.c runtime-c/os/$(1)/*.c)

.PHONY: lint lint-sources lint-clippy lint-patlang $(SOURCE_LINTS)

lint: lint-sources lint-patlang lint-clippy
lint-sources: $(SOURCE_LINTS)
$(SOURCE_LINTS) lint-clippy: lint-packages

lint-rust-format:
	cargo fmt --all --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml

# clippy runs patc's build script afresh, so it is spared all but the smallest runtime.
lint-clippy:
	PATC_BUILD_TARGETS=wasi $(CARGO) clippy $(CARGO_FLAGS) --all-targets -- --deny warnings

lint-c:
	@clang-format-22 --dry-run --Werror $(call tracked,'*.[ch]')
	@for compiler in gcc clang-22; do for build in '' '-DPAT_THREADS -DPAT_CHECKED'; do \
		$$compiler $(C_WARNINGS) $$build $(call runtime_for,linux) || exit; \
	done; done
	@clang-22 --target=wasm32-wasi -Wno-deprecated $(C_WARNINGS) $(call runtime_for,wasi)
	@clang-22 --target=x86_64-pc-windows-msvc -nostdlibinc -isystem runtime-c/os/windows/include -DPAT_THREADS \
		$(C_WARNINGS) $(call runtime_for,windows)

lint-javascript:
	@$(NODE_TOOLS)/prettier --print-width 120 --check $(call tracked,'*.js' '*.[cm][jt]s' '*.html')
	$(NODE_TOOLS)/eslint --max-warnings 0
	$(NODE_TOOLS)/tsc

lint-python:
	$(PYTHON_TOOLS)/ruff format --no-cache --line-length 120 --check $(call tracked,'*.py')
	$(PYTHON_TOOLS)/ruff check --no-cache $(call tracked,'*.py')
	$(PYTHON_TOOLS)/mypy --cache-dir target/mypy --strict $(call tracked,'*.py' ':!tests' ':!*/tests/*')

lint-shell:
	shellcheck $(shell git grep -lE '^#!.*\b(ba)?sh$$' -- ':!*.md' ':!*.rs')

lint-lua:
	luacheck --quiet --std luajit --globals vim -- $(call tracked,'*.lua')

# Test inputs and benchmarks stay as they were written.
lint-patlang: build
	$(PATC) fmt --check std examples
