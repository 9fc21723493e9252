# The compiler in examples/selfhost must reproduce itself, on every engine, and pass the cases in its subset.
.PHONY: fixpoint bench-selfhost
test: fixpoint
bench: bench-selfhost

fixpoint: build test-packages
	mkdir -p target/tmp
	examples/selfhost/fixpoint $(PATC)

bench-selfhost: build-packages
	cargo bench --locked --bench selfhost
