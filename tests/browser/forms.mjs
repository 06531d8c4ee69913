// Form fields under the host, with patches written out. Each case gives what the page then shows.
import { DomHost } from "./tea-dom/dom.mjs";

const text = (s) => ({ t: "text", s });
const el = (tag, props = {}, kids = [], on = []) => ({ t: "elem", tag, props: Object.entries(props), on, kids });
const options = (values) => [...values].map((value) => el("option", { value }));
const radio = (checked, on) => el("input", { type: "radio", name: "r", checked }, [], on);
const box = (checked, on) => el("input", { type: "checkbox", checked }, [], on);
const CHANGE = [["change", "value"]];
const BLOCKED = "about:blank#blocked";
const later = () => new Promise((done) => setTimeout(done));

// Its model refuses every event, at once unless the case takes it from `waiting`.
function page(...kids) {
  const waiting = [];
  const timing = { isLate: false };
  const container = document.createElement("main");
  document.body.replaceChildren(container);
  const sent = [];
  const host = new DomHost(container, (_, event, payload, heard) => {
    if (timing.isLate) return waiting.push(heard.postpone());
    sent.push(payload === undefined ? event : `${event}=${payload}`);
    host.apply([]);
  });
  host.apply([{ op: "replace", path: [], node: el("form", {}, kids) }]);
  const all = (selector) => [...container.querySelectorAll(selector)];
  return {
    sent,
    waiting,
    timing,
    all,
    first: container.firstChild.firstChild,
    patch: (path, op, fields) => host.apply([{ path, op, ...fields }]),
    checked: () => all("input").map((one) => Number(one.checked)).join(""),
    chosen: () => all("option").filter((one) => one.selected).map((one) => one.value).join(""),
    pick(...indexes) {
      all("option").forEach((one, i) => (one.selected = indexes.includes(i)));
      for (const type of ["input", "change"]) all("select")[0].dispatchEvent(new Event(type, { bubbles: true }));
    },
  };
}

export const cases = {
  options_that_arrive_late() {
    const { patch, chosen } = page(el("select", { value: "b" }, [el("optgroup")]));
    patch([0, 0], "append", { nodes: options("abc") });
    return chosen();
  },
  options_that_change_under_a_value() {
    const { patch, chosen } = page(el("select", { value: "b" }, [...options("b"), el("option", {}, [text("c")])]));
    patch([0, 0], "set-self", { node: options("a")[0] });
    const between = chosen();
    patch([0, 1, 0], "replace", { node: text("b") });
    return [between, chosen()];
  },
  options_that_move() {
    const { patch, pick, chosen } = page(el("select", {}, options("abc")));
    pick(2);
    patch([0], "move", { from: 2, to: 0 });
    return chosen();
  },
  a_refused_option() {
    const { pick, chosen, sent } = page(el("select", { value: "b" }, options("abc"), ["input", ...CHANGE]));
    pick(2);
    return [sent, chosen()];
  },
  several_options() {
    const { pick, chosen, sent } = page(el("select", { value: "a\nc", multiple: "" }, options("abc"), CHANGE));
    pick(0, 1);
    return [sent, chosen()];
  },
  options_that_say_selected() {
    const option = (value, selected) => el("option", { value, selected });
    const { pick, patch, chosen } = page(el("select", {}, [option("a", "true"), option("b", "false")], CHANGE));
    const first = chosen();
    pick(1);
    const refused = chosen();
    patch([0, 1], "set-self", { node: option("b", "true") });
    return [first, refused, chosen()];
  },
  a_refused_radio() {
    const { all, checked } = page(radio("true", CHANGE), radio("false", CHANGE));
    all("input")[1].click();
    return checked();
  },
  a_refused_click() {
    const { first, checked } = page(box("false", ["click"]));
    first.click();
    return checked();
  },
  every_listener_sees_the_choice() {
    const { all, checked, sent } = page(el("p", {}, [box("false", [["input", "value"], ...CHANGE])], ["click"]));
    all("input")[0].click();
    return [sent, checked()];
  },
  typing_outlives_other_turns() {
    const { first, all } = page(el("input", { value: "" }, [], CHANGE), el("p", {}, [], ["click"]));
    first.value = "half";
    all("p")[0].click();
    return first.value;
  },
  a_limit_that_moves() {
    const { first, patch } = page(el("input", { value: "150", type: "range" }));
    patch([0], "set-self", { node: el("input", { value: "150", type: "range", max: "200" }) });
    return first.value;
  },
  a_textarea_with_children() {
    const { first, patch } = page(el("textarea", {}, [text("old")]));
    first.value = "typed";
    patch([0, 0], "replace", { node: text("new") });
    return first.value;
  },
  // Gives those that came out otherwise.
  script_urls() {
    const rows = [
      ["a", "href", "\u0001 Java\tScript:f()", true],
      ["a", "HREF", "javascript:f()", true],
      ["a", "href", "/javascript:", false],
      ["a", "title", "javascript:f()", false],
      ["a", "trusted:href", "javascript:f()", false],
      ["a", "href", "data:text/csv,<html>", false],
      ["a", "href", "data:application/vnd.openxmlformats-officedocument.spreadsheetml.sheet;base64,", false],
      ["iframe", "src", " DATA:text/ht\nml,<b>", true],
      ["embed", "src", "data:image/svg+xml,<svg/>", true],
      ["img", "src", "data:image/svg+xml,<svg/>", false],
      ["iframe", "srcdoc", "<script>f()</script>", true],
      ["script", "src", "data:,f()", true],
      ["animate", "values", "/a; javascript:f()", true],
      ["set", "to", "javascript:f()", true],
    ];
    const elements = page(...rows.map(([tag, name, url]) => el(tag, { [name]: url }))).all("form > *");
    return rows.filter(([, , url, isScript], i) => elements[i].attributes[0].value !== (isScript ? BLOCKED : url));
  },
  async late_answers() {
    const field = (value) => el("input", { value }, [], [["input", "value"]]);
    const { first, all, waiting, timing, patch } = page(field(""), box("false", CHANGE));
    timing.isLate = true;
    for (const typed of ["h", "he"]) {
      first.value = typed;
      first.dispatchEvent(new Event("input"));
    }
    all("input")[1].click();
    await later();
    const shown = [];
    for (const [count, value] of [[1, "H"], [2, "HE"]]) {
      for (const turn of waiting.splice(0, count)) turn.answered();
      patch([0], "set-self", { node: field(value) });
      shown.push(first.value, String(Number(all("input")[1].checked)));
    }
    return shown;
  },
  async a_reset() {
    const { first, checked } = page(el("input", { value: "kept" }), box("true"));
    first.form.reset();
    await later();
    return [first.value, checked()];
  },
};
