// Clicks through two tables by turns, and checks that they stay the same. A click's `script` is the time until its
// listener returns, and its `whole` also has the styles and the layout after it.

/** @typedef {{script: number, whole: number}} Times */

const WARM_UP = 2;
/** @type {Record<number, number>} */
const ROUNDS = { 1000: 21, 10000: 7 };

/** @param {number[]} times */
const median = (times) => [...times].sort((a, b) => a - b)[times.length >> 1];
const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
const newElement = () => document.body.appendChild(document.createElement("main"));

/** @type {(element: Element, selector: string) => Promise<Times>} */
async function click(element, selector) {
  const target = /** @type {HTMLElement} */ (element.querySelector(selector));
  await nextFrame();
  const start = performance.now();
  target.click();
  const script = performance.now() - start;
  element.getBoundingClientRect();
  return { script, whole: performance.now() - start };
}

/** @param {number} count */
const stepsFor = (count) =>
  Object.entries({
    create: `[name=create${count}]`,
    "update every tenth": "[name=update]",
    select: `tr:nth-child(${count / 2}) .label a`,
    swap: "[name=swap]",
    remove: `tr:nth-child(${count / 2 + 3}) .remove a`,
    clear: "[name=clear]",
  });

/**
 * @param {Element[]} elements
 * @param {number} count
 */
async function compare(elements, count) {
  const steps = stepsFor(count);
  /** @type {Times[][][]} By step, and then by element. */
  const times = steps.map(() => elements.map(() => []));
  for (let round = -WARM_UP; round < ROUNDS[count]; round++) {
    /** @type {string[][]} */
    const pages = elements.map(() => []);
    // Each goes through a round alone, so that the other's rows cost it no layout, and each is first as often.
    for (const which of round % 2 === 0 ? [0, 1] : [1, 0]) {
      for (const [step, [, selector]] of steps.entries()) {
        const taken = await click(elements[which], selector);
        if (round >= 0) times[step][which].push(taken);
        else pages[which].push(elements[which].innerHTML);
      }
    }
    if (pages[0].some((page, step) => page !== pages[1][step] || page === pages[0][step - 1])) {
      throw new Error("the tables differ, or a click changed nothing");
    }
  }
  /** @param {Times[]} all */
  const middle = (all) => ({ script: median(all.map((t) => t.script)), whole: median(all.map((t) => t.whole)) });
  return steps.map(([name], step) => [`${name}, ${count}`, ...times[step].map(middle)]);
}

/**
 * @param {(element: Element, flags?: string) => Promise<unknown>} startOurs
 * @param {(element: Element) => void} startTwin
 */
export async function measure(startOurs, startTwin) {
  const elements = [newElement(), newElement()];
  await startOurs(elements[0]);
  startTwin(elements[1]);
  const table = [...(await compare(elements, 1000)), ...(await compare(elements, 10000))];
  const unshown = [];
  for (const count of [20, 10000]) {
    await startOurs(elements[0], "20");
    await click(elements[0], `[name=create${count}]`);
    const times = [];
    for (let i = 0; i < 101; i++) times.push((await click(elements[0], `tr:nth-child(${1 + (i % 20)}) a`)).script);
    unshown.push(median(times));
  }
  return { table, unshown };
}
