// How a page learns that an application has failed.

/** @typedef {import("./reactor.mjs").Failure} Failure */

/**
 * Tells the page's scripts of a failure, with an event that bubbles.
 * @type {(container: Element, failure: Failure) => void}
 */
export function announce(container, { kind, error }) {
  const view = /** @type {typeof globalThis} */ (container.ownerDocument.defaultView);
  const detail = { kind, error };
  container.dispatchEvent(new view.CustomEvent("dawn-error", { bubbles: true, composed: true, detail }));
}

/**
 * Says, in the place of an application, why it is not there.
 * @type {(container: Element, reason: string) => void}
 */
export function showAbsence(container, reason) {
  const message = container.ownerDocument.createElement("p");
  message.className = "dawn-error";
  message.setAttribute("role", "alert");
  message.textContent = `This application could not start: ${reason}`;
  container.replaceChildren(message);
}

/**
 * Gives what `loading` does. If that fails, the element says so too.
 * @type {<T>(container: Element, loading: Promise<T>) => Promise<T>}
 */
export function loadedFor(container, loading) {
  return loading.catch((thrown) => {
    showAbsence(container, thrown.message);
    announce(container, { ok: false, kind: "load", error: thrown.message });
    throw thrown;
  });
}
