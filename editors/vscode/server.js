// Turns the settings `dawn.server.*` into a command that is known to start.
"use strict";

const { execFile } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");

const TRIAL_MILLISECONDS = 30000;

/** @param {string} file */
function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch (_) {
    return false;
  }
}

/**
 * @param {string} setting
 * @param {string | undefined} trustedFolder What a relative path starts from.
 * @returns {string[]}
 */
function candidatesFor(setting, trustedFolder) {
  if (path.isAbsolute(setting)) return [setting];
  if (setting.startsWith("~/")) return [path.join(os.homedir(), setting.slice(2))];
  if (setting.includes("/")) return trustedFolder ? [path.join(trustedFolder, setting)] : [];
  // A relative entry of PATH would let a workspace bring its own `dawnc`.
  const folders = (process.env.PATH || "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  // A desktop's launcher often has a shorter PATH than the user's shell.
  return [...folders, path.join(os.homedir(), ".local/bin")].map((folder) => path.join(folder, setting));
}

/**
 * @param {string} setting
 * @param {string | undefined} trustedFolder
 * @returns {string}
 */
function findProgram(setting, trustedFolder) {
  const candidates = candidatesFor(setting, trustedFolder);
  const found = candidates.find(isProgram);
  if (found) return found;
  if (!setting.includes("/")) throw new Error(`"${setting}" is not on PATH or in ~/.local/bin`);
  if (candidates.length === 0) throw new Error(`the relative path "${setting}" needs an open folder that you trust`);
  throw new Error(`there is no program at ${candidates[0]}`);
}

/**
 * Fails with an error that says why the server cannot run.
 * @param {string} program
 * @param {string[]} flags
 * @param {string | undefined} trustedFolder
 * @returns {Promise<import("vscode-languageclient/node").Executable>}
 */
async function serverCommand(program, flags, trustedFolder) {
  const command = findProgram(program, trustedFolder);
  const args = ["lsp", ...flags];
  // The server may ask `java` for its version, and a version manager's `java` reads the working folder.
  const options = { cwd: trustedFolder || path.sep };
  // With no input a server ends at once. Left to find a failure, the client retries five times and hides the cause.
  await new Promise((resolve, reject) => {
    const trial = execFile(command, args, { ...options, timeout: TRIAL_MILLISECONDS }, (error, _, stderr) =>
      error ? reject(new Error(stderr.trim().split("\n")[0] || error.message.trim())) : resolve(undefined),
    );
    if (trial.stdin) trial.stdin.end();
  });
  return { command, args, options };
}

module.exports = { serverCommand };
