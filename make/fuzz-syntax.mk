FUZZ_SECONDS ?= 60
SYNTAX_FUZZERS := fuzz-parse fuzz-expand fuzz-format

.PHONY: fuzz-syntax $(SYNTAX_FUZZERS)

fuzz-syntax: $(SYNTAX_FUZZERS)

# The front end has no unsafe code, so it needs no sanitizer, and so no nightly compiler.
$(SYNTAX_FUZZERS): fuzz-%:
	mkdir -p fuzz/corpus/$*
	cargo fuzz run --sanitizer none $* fuzz/corpus/$* tests/cases -- \
		-dict=fuzz/patlang.dict -max_len=1000 -timeout=10 -max_total_time=$(FUZZ_SECONDS)
