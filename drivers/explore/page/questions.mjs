// Asking the server.

const TAB = Math.random().toString(36).slice(2);
const GONE =
  "The explorer has stopped. Start `dawnc explore` again, and open the address that it prints. Your edits are kept.";

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>} one that succeeded
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => null);
  // A server that was started since has another token.
  if (response === null || response.status === 403) throw new Error(GONE);
  if (response.status === 413) throw new Error("The edited files are too large: a request may have 4 MiB.");
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/**
 * @param {string} path
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} JSON's value, or a module's bytes
 */
export async function ask(path, question, signal) {
  const response = await request(`api/${path}`, { method: "POST", body: JSON.stringify(question), signal });
  return response.headers.get("Content-Type") === "application/wasm" ? response.arrayBuffer() : response.json();
}

/** Questions of which only the latest counts. The server stops its work on the one before. */
export class Latest {
  /** @param {string} kind */
  constructor(kind) {
    this.kind = kind;
    this.wanted = new AbortController();
  }

  /**
   * @param {object} question
   * @returns {Promise<any>} one that never settles if it is superseded, so nothing stale is shown
   */
  ask(question) {
    this.cancel();
    const { signal } = this.wanted;
    return new Promise((resolve, reject) => {
      ask(`${this.kind}?tab=${TAB}`, question, signal).then(
        (answer) => signal.aborted || resolve(answer),
        (error) => signal.aborted || reject(error),
      );
    });
  }

  cancel() {
    this.wanted.abort();
    this.wanted = new AbortController();
  }

  /** Also stops the server's work, by a question that it refuses. */
  withdraw() {
    this.ask({}).catch(() => {});
  }
}
