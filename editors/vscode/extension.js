const { window, workspace } = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

let client;

exports.activate = async () => {
  const command = workspace.getConfiguration('webnn').get('server');
  const documentSelector = ['file', 'untitled'].map((scheme) => ({ scheme, language: 'webnn' }));
  client = new LanguageClient('webnn', 'WebNN', { command, args: ['lsp'] }, { documentSelector });
  await client.start().catch(() => {
    window.showErrorMessage('The WebNN server did not start. Install cargo-wg, or give its path in the setting webnn.server.');
  });
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
