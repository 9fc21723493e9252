// Starts `patc lsp` for PatLang documents.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
exports.activate = async function (context) {
  const command = vscode.workspace.getConfiguration("patlang").get("patcPath", "patc");
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.patlang");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "patlang" }));
  const options = { documentSelector, synchronize: { fileEvents } };
  const client = new LanguageClient("patlang", "PatLang", { command, args: ["lsp"] }, options);
  context.subscriptions.push(fileEvents, client);
  await client.start();
};
