# Neovim is the client in the language server's test. The extension needs Node.js 20 and npm.
TEST_PACKAGES += neovim

.PHONY: vsix

vsix:
	cd editors/vscode && npm ci && npm test && npm run package
