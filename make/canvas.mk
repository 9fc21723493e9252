# examples/canvas_host: `make canvas` writes both hosts in target/canvas/. docs/canvas-host.md explains the rest.
CANVAS := examples/canvas_host
CANVAS_OUT := target/canvas

.PHONY: canvas canvas-test canvas-bench canvas-packages
test: canvas-test

canvas: build
	mkdir -p $(CANVAS_OUT)
	$(PATC) -O2 --target x86_64-pc-windows-msvc --subsystem windows $(CANVAS)/canvas_host.patlang \
		-o $(CANVAS_OUT)/canvas_host.exe
	$(PATC) -O2 $(CANVAS)/terminal_host.patlang -o $(CANVAS_OUT)/terminal_host

canvas-test: canvas-packages
	cargo test $(CARGO_FLAGS) --test canvas -- --ignored

canvas-bench: build canvas-packages
	mkdir -p $(CANVAS_OUT)
	/usr/bin/python3 $(CANVAS)/tests/reference_images.py --time $(CANVAS_OUT)/large.png
	$(PATC) run $(CANVAS)/tests/decode_images.patlang -- --time $(CANVAS_OUT)/large.png

canvas-packages: test-packages
	@scripts/install-packages xvfb xdotool xclip imagemagick python3-pil fonts-dejavu-core fonts-wqy-microhei
