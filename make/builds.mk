TEST_PACKAGES += gdb bsdutils

.PHONY: bench-builds

# For another large program: make bench-builds ARGS=compiler.patlang
bench-builds: bench-packages
	cargo bench --locked --bench builds -- $(ARGS)
