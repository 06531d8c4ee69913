// A reactor on a thread of its own, for remote.mjs. The first message is its module, and each other a request.
import { Reactor } from "./reactor.mjs";

/** @type {Promise<Reactor>} */
let loading;

self.onmessage = async ({ data: { module, request } }) => {
  if (module) loading = Reactor.load(module);
  try {
    const reactor = await loading;
    // Text crosses to another thread faster than a tree of objects does.
    self.postMessage(JSON.stringify(request ? reactor.converse(request) : { ok: true, patches: [] }));
  } catch (thrown) {
    self.postMessage(JSON.stringify({ ok: false, kind: "worker", error: /** @type {Error} */ (thrown).message }));
  }
};
