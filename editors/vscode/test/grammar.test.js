// Holds the TextMate grammar to the highlighter, whose classes the server sends as semantic tokens.
// `cargo-wg` must be on the path.
const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { readFileSync, readdirSync } = require('node:fs');
const { join } = require('node:path');
const { test } = require('node:test');
const { createMessageConnection } = require('vscode-jsonrpc/node');
const oniguruma = require('vscode-oniguruma');
const textmate = require('vscode-textmate');

const SCOPES = {
  keyword: 'keyword.control', function: 'entity.name.function', type: 'storage.type', variable: 'variable.other',
  parameter: 'variable.parameter', number: 'constant.numeric', string: 'string', decorator: 'storage.modifier', comment: 'comment',
};

test('each token of the examples and the library has the class that the highlighter gives it', async (context) => {
  await oniguruma.loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')).buffer);
  const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => require('../grammar.json') });
  const grammar = await registry.loadGrammar('source.webnn');

  const server = spawn('cargo-wg', ['lsp']), connection = createMessageConnection(server.stdout, server.stdin);
  context.after(() => server.kill());
  connection.listen();
  const { capabilities } = await connection.sendRequest('initialize', { capabilities: {} });

  const folders = ['examples', 'tests/models', 'wg-core/src/library'].map((folder) => join(__dirname, '../../..', folder));
  const files = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)));
  let count = 0;
  const differences = [];
  for (const file of files.filter((file) => file.endsWith('.webnn'))) {
    const text = readFileSync(file, 'utf8'), textDocument = { uri: 'untitled:text', languageId: 'webnn', version: 0, text };
    await connection.sendNotification('textDocument/didOpen', { textDocument });
    const { data } = await connection.sendRequest('textDocument/semanticTokens/full', { textDocument });
    let stack = textmate.INITIAL;
    const lines = text.split(/\r?\n/).map((line) => ({ line, tokens: ({ ruleStack: stack } = grammar.tokenizeLine(line, stack)).tokens }));
    for (let at = 0, row = 0, column = 0; at < data.length; at += 5, count++) {
      [row, column] = [row + data[at], (data[at] ? 0 : column) + data[at + 1]];
      const wanted = SCOPES[capabilities.semanticTokensProvider.legend.tokenTypes[data[at + 3]]], end = column + data[at + 2];
      const found = lines[row].tokens.filter(({ startIndex, endIndex }) => startIndex < end && endIndex > column);
      if (!found.every(({ scopes }) => scopes[1]?.startsWith(wanted))) {
        differences.push(`${file}:${row + 1}: ${lines[row].line.slice(column, end)} is ${wanted}, not ${found.map(({ scopes }) => scopes[1])}`);
      }
    }
  }
  console.log(`${count} tokens`);
  assert(count > 5000);
  assert.equal(differences.length, 0, differences.slice(0, 30).join('\n'));
});
