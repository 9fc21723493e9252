# Neovim is the client in the language server's test.
TEST_PACKAGES += neovim

.PHONY: vsix

test: vsix

vsix: test-packages
	cd editors/vscode && npm ci --ignore-scripts && npm test && npm run package
