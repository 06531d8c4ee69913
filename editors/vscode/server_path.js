// Finds the program that the setting `dawn.server.path` names.
"use strict";

const fs = require("fs");
const os = require("os");
const path = require("path");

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
 * Gives an absolute path, or throws an error that says where it looked.
 * @param {string} setting
 * @param {string | undefined} trustedFolder
 * @returns {string}
 */
function findServer(setting, trustedFolder) {
  const candidates = candidatesFor(setting, trustedFolder);
  const found = candidates.find(isProgram);
  if (found) return found;
  if (!setting.includes("/")) throw new Error(`"${setting}" is not on PATH or in ~/.local/bin`);
  if (candidates.length === 0) throw new Error(`the relative path "${setting}" needs an open folder that you trust`);
  throw new Error(`there is no program at ${candidates[0]}`);
}

module.exports = { findServer };
