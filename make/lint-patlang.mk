.PHONY: lint-patlang

lint: lint-patlang

# Test inputs and benchmarks stay as they were written.
lint-patlang: build
	$(PATC) fmt --check std examples
