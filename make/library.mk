# The library's timings, which docs/library-speed.md reports. For a few programs: make bench-library ARGS='maps match'
BENCH_PACKAGES += lua-cjson swi-prolog-nox

.PHONY: bench-library

bench-library: bench-packages
	cargo bench --locked --bench library -- $(ARGS)
