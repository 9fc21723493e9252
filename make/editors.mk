# Neovim is the client in the language server's test. The extension needs Node.js 20 and npm.
TEST_PACKAGES += neovim

.PHONY: vsix

test: vsix

vsix: test-packages
	cd editors/vscode && npm ci --ignore-scripts && npm test && npm run package
