// Form fields under the host, with patches written out. Each case gives what the page then shows.
import { DomHost } from "./tea-dom/dom.mjs";

const text = (s) => ({ t: "text", s });
const el = (tag, props = {}, kids = [], on = []) => ({ t: "elem", tag, props: Object.entries(props), on, kids });
const options = (values) => [...values].map((value) => el("option", { value }));
const radio = (checked, on) => el("input", { type: "radio", name: "r", checked }, [], on);
const box = (checked, on) => el("input", { type: "checkbox", checked }, [], on);
const CHANGE = [["change", "value"]];
const later = () => new Promise((done) => setTimeout(done));

// Its model refuses every event.
function page(...kids) {
  const container = document.createElement("main");
  document.body.replaceChildren(container);
  const sent = [];
  const host = new DomHost(container, (_, event, payload) => {
    sent.push(payload === undefined ? event : `${event}=${payload}`);
    host.apply([]);
  });
  host.apply([{ op: "replace", path: [], node: el("form", {}, kids) }]);
  const all = (selector) => [...container.querySelectorAll(selector)];
  return {
    sent,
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
  script_urls() {
    const links = [{ href: "\u0001 Java\tScript:f()" }, { href: "/javascript:" }, { "trusted:href": "javascript:f()" }];
    return page(...links.map((props) => el("a", props))).all("a").map((one) => one.getAttribute("href"));
  },
  async a_reset() {
    const { first, checked } = page(el("input", { value: "kept" }), box("true"));
    first.form.reset();
    await later();
    return [first.value, checked()];
  },
};
