// Takes a page from one random view to the next, and compares it with a new page and with the
// view's HTML. Gives what went wrong, and the kinds of patch that it saw.
import { mount } from "./tea-dom/app.mjs";

const listenersIn = (shown) => [shown.on, shown.kids.map(listenersIn)];

export async function walk(steps) {
  const module = await WebAssembly.compileStreaming(fetch("random_views.wasm"));
  const [page, fresh, parsed] = [0, 1, 2].map(() => document.createElement("div"));
  const faults = [];
  const onError = (failure) => faults.push(failure.error);
  const { host } = await mount(module, page, { flags: "0", onError });
  const ops = new Set();
  const apply = host.apply.bind(host);
  host.apply = (patches) => {
    patches.forEach(({ op }) => ops.add(op));
    apply(patches);
  };
  const root = page.firstChild;
  for (let seed = 1; seed <= steps; seed++) {
    const rows = new Map([...root.firstChild.children].map((row) => [row.id, row]));
    root.value = String(seed);
    root.dispatchEvent(new Event("reseed"));
    const other = await mount(module, fresh, { flags: String(seed), onError });
    if (!page.isEqualNode(fresh)) faults.push(`${seed}: not the new view`);
    if (JSON.stringify(listenersIn(host.top)) !== JSON.stringify(listenersIn(other.host.top))) {
      faults.push(`${seed}: other listeners`);
    }
    if ([...root.firstChild.children].some((row) => (rows.get(row.id) || row) !== row)) {
      faults.push(`${seed}: a keyed row was rebuilt`);
    }
    parsed.innerHTML = root.dataset.html;
    fresh.normalize();
    if (!parsed.firstChild.isEqualNode(fresh.firstChild.firstChild)) faults.push(`${seed}: not its HTML`);
  }
  return { faults, ops: [...ops].sort() };
}
