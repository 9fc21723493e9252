# The figures in docs/system.md. `parallel_map` needs the machine to itself.
FEATURES := benches/features
SWITCHES := 50000000

.PHONY: bench-system

bench-system: build bench-packages
	mkdir -p target/features
	$(PATC) $(FEATURES)/fiber_switch.patlang -o target/features/fiber_switch
	/usr/bin/time --format 'patc: %U s' target/features/fiber_switch $(SWITCHES)
	/usr/bin/time --format 'LuaJIT: %U s' luajit $(FEATURES)/fiber_switch.lua $(SWITCHES)
	$(PATC) run $(FEATURES)/parallel_map.patlang -- 64 50000
