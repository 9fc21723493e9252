# The compiler in examples/selfhost must reproduce itself, on every engine, and pass the cases in its subset.
.PHONY: fixpoint
test: fixpoint

fixpoint: build test-packages
	examples/selfhost/fixpoint $(PATC)
