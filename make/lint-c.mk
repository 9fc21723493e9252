# Formatting of the project's C, and warnings in each build of the runtime.
C_SOURCES := $(shell find runtime-c codegen-c tests examples benches/embedding -name '*.[ch]' 2>/dev/null)
C_WARNINGS := -std=c11 -Wall -Wextra -Werror -fsyntax-only -Iruntime-c
runtime_for = $(wildcard runtime-c/*.c runtime-c/os/$(1)/*.c)

.PHONY: lint-c
lint: lint-c

lint-c: lint-packages
	clang-format-22 --dry-run --Werror $(C_SOURCES)
	for compiler in gcc clang-22; do for build in '' -DPAT_THREADS -DPAT_CHECKED '-DPAT_THREADS -DPAT_CHECKED'; do \
		$$compiler $(C_WARNINGS) $$build $(call runtime_for,linux) || exit; \
	done; done
	clang-22 --target=wasm32-wasi -Wno-deprecated $(C_WARNINGS) $(call runtime_for,wasi)
	clang-22 --target=x86_64-pc-windows-msvc -nostdlibinc -isystem runtime-c/os/windows/include -DPAT_THREADS \
		$(C_WARNINGS) $(call runtime_for,windows)
