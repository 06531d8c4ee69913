// Runs `dawnc lsp` for the window, and again when its settings change.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { namesAmong } = require("./semantic_tokens");
const { serverCommand } = require("./server");

/** @type {LanguageClient | undefined} */
let client;
/** The last start or stop. The next one waits for it, so that two servers never run. */
let pending = Promise.resolve();

function configuredCommand() {
  const settings = vscode.workspace.getConfiguration("dawn.server");
  const [folder] = vscode.workspace.workspaceFolders || [];
  const trustedFolder = folder && vscode.workspace.isTrusted ? folder.uri.fsPath : undefined;
  return serverCommand(settings.get("path", "").trim() || "dawnc", settings.get("arguments", []), trustedFolder);
}

/** @param {unknown} error */
async function reportFailure(error) {
  const cause = error instanceof Error ? error.message : error;
  const choice = await vscode.window.showErrorMessage(
    `Dawn's server did not start: ${cause}. Install the Dawn toolchain, or correct dawn.server in the settings.`,
    "Open Settings",
    "Try Again",
  );
  if (choice === "Open Settings") vscode.commands.executeCommand("workbench.action.openSettings", "dawn.server");
  if (choice === "Try Again") vscode.commands.executeCommand("dawn.restartServer");
}

/** @param {vscode.SemanticTokens | null | undefined} tokens */
function onlyNames(tokens) {
  const provider = client && client.initializeResult && client.initializeResult.capabilities.semanticTokensProvider;
  return tokens && provider && new vscode.SemanticTokens(namesAmong(tokens.data, provider.legend.tokenTypes));
}

/** @type {import("vscode-languageclient/node").Middleware} */
const middleware = {
  provideDocumentSemanticTokens: async (document, cancel, next) => onlyNames(await next(document, cancel)),
  provideDocumentRangeSemanticTokens: async (document, range, cancel, next) =>
    onlyNames(await next(document, range, cancel)),
};

async function stop() {
  const stopping = client;
  client = undefined;
  // This fails when the server has crashed or hangs, and the client then kills it.
  if (stopping) await stopping.dispose().catch(() => {});
}

/** @param {vscode.OutputChannel} outputChannel */
async function restart(outputChannel) {
  await stop();
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "dawn" }));
  const server = await configuredCommand();
  client = new LanguageClient("dawn", "Dawn", server, { documentSelector, outputChannel, middleware });
  await client.start();
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const outputChannel = vscode.window.createOutputChannel("Dawn");
  const queueRestart = () => {
    pending = pending.then(() => restart(outputChannel)).catch((error) => void reportFailure(error));
    return pending;
  };
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("dawn.restartServer", queueRestart),
    vscode.workspace.onDidGrantWorkspaceTrust(queueRestart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("dawn.server") && queueRestart()),
  );
  queueRestart();
}

function deactivate() {
  return pending.then(stop);
}

module.exports = { activate, deactivate };
