# Compares engines with the interpreter on generated programs. docs/fuzzing.md explains the settings.
SEED ?= $(shell date +%s)
PROGRAMS ?= 5000
ENGINES ?= O2

.PHONY: fuzz
fuzz: test-packages
	SEED=$(SEED) PROGRAMS=$(PROGRAMS) ENGINES=$(ENGINES) cargo test $(CARGO_FLAGS) --test fuzz -- --ignored --nocapture
