# Linters and test hosts from npm and PyPI, installed inside the checkout.
NODE_TOOLS := node_modules/.bin
PYTHON_TOOLS := target/python/bin
TOOLS := node_modules/.package-lock.json target/python/requirements.txt

test-packages lint-packages: $(TOOLS)

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo 'The checks need Node.js 26 and its npm, from https://nodejs.org' >&2; exit 1; }
	npm ci --no-audit --no-fund

target/python/requirements.txt: scripts/requirements.txt
	@scripts/install-packages python3-venv
	python3 -m venv target/python
	$(PYTHON_TOOLS)/pip install --quiet --disable-pip-version-check --requirement $<
	cp $< $@
