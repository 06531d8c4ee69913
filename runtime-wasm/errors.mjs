// Failures: those that a call gives the module, and those that end it.
import { codeOf } from "./blocking.mjs";

// WASI's errors, in the order of their numbers.
const NAMES = `SUCCESS 2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF BADMSG BUSY CANCELED CHILD
  CONNABORTED CONNREFUSED CONNRESET DEADLK DESTADDRREQ DOM DQUOT EXIST FAULT FBIG HOSTUNREACH IDRM ILSEQ INPROGRESS
  INTR INVAL IO ISCONN ISDIR LOOP MFILE MLINK MSGSIZE MULTIHOP NAMETOOLONG NETDOWN NETRESET NETUNREACH NFILE NOBUFS
  NODEV NOENT NOEXEC NOLCK NOLINK NOMEM NOMSG NOPROTOOPT NOSPC NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK
  NOTSUP NOTTY NXIO OVERFLOW OWNERDEAD PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE ROFS SPIPE SRCH STALE TIMEDOUT
  TXTBSY XDEV`.split(/\s+/);

/** @type {Record<string, string>} Where node's words are not C's. */
const REASONS = { EISDIR: "Is a directory", EIO: "Input/output error" };

/**
 * @param {string} what
 * @param {unknown} error from a system call
 * @returns {Error} one that ends the program
 */
export function fatalError(what, error) {
  // Node has "ENOSPC: no space left on device, write".
  const { message } = /** @type {Error} */ (error);
  const reason = message.replace(/^\w+: (.)|, \w+$/g, (_, first = "") => first.toUpperCase());
  return new Error(`${what}: ${REASONS[codeOf(error) ?? ""] ?? reason}`);
}

/**
 * Fails the call that is being served.
 * @param {string} code such as "EBADF"
 * @returns {never}
 */
export function refuse(code) {
  throw Object.assign(new Error(code), { code });
}

/**
 * @param {unknown} error thrown again unless it is a failed call's
 * @returns {number}
 */
export function errorNumber(error) {
  const code = codeOf(error);
  if (code === undefined) throw error;
  const number = NAMES.indexOf(code.slice(1));
  return number >= 0 ? number : NAMES.indexOf(code.startsWith("ERR_") ? "INVAL" : "IO");
}
