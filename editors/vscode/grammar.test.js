// Runs the TextMate grammar in the engine that VS Code uses.

const assert = require("node:assert");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

/** @type {[line: string, token: string, scope: string][]} */
const CASES = [
  ['print("a # b") # note', "# note", "comment.line"],
  ['print("a \\" if") + 1', " if", "string.quoted"],
  ['$"{{a}} {f("}") + 12} b"', "12", "constant.numeric"],
  ["make a function called empty? takes xs returns r", "empty?", "entity.name.function"],
  ["let shl? = a", "shl?", "variable.other"],
  ["let case = 1", "case", "variable.other"],
  ["case == 1 then", "case", "keyword.control"],
  ["range.end", "end", "variable.other"],
];

test("tokens get their scopes", async () => {
  await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const source = readFileSync(`${__dirname}/syntaxes/patlang.tmLanguage.json`, "utf8");
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(source),
  });
  const grammar = await registry.loadGrammar("source.patlang");
  assert.ok(grammar);
  for (const [line, text, scope] of CASES) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, textmate.INITIAL);
    const token = tokens.find((each) => line.slice(each.startIndex, each.endIndex) === text);
    assert.ok(token?.scopes.at(-1)?.startsWith(scope), `${text} in ${line}: ${token?.scopes}`);
    assert.strictEqual(ruleStack.depth, 1, `${line} leaves something open`);
  }
});
