// The same table for Preact, as one who cares for speed writes it: a row that has not changed is not drawn again.

/** @typedef {{id: number, label: string}} Row */

const WORDS = ["amber", "brisk", "cedar", "dusty", "eager", "flint", "gusty"];

/** @type {(id: number) => Row} */
const newRow = (id) => ({ id, label: [1, 7, 49].map((step) => WORDS[Math.floor(id / step) % 7]).join(" ") });

/** @type {(preact: any, element: Element) => void} */
export function startTwin({ h, render, Component }, element) {
  /** @type {Row[]} */
  let rows = [];
  let [selected, nextId] = [0, 1];

  /** @param {() => unknown} change */
  const turn = (change) => () => {
    change();
    draw();
  };

  class RowView extends Component {
    constructor() {
      super();
      this.select = turn(() => (selected = this.props.row.id));
      this.remove = turn(() => (rows = rows.filter((row) => row.id !== this.props.row.id)));
    }

    /** @param {{row: Row, isSelected: boolean}} next */
    shouldComponentUpdate(next) {
      return next.row !== this.props.row || next.isSelected !== this.props.isSelected;
    }

    /** @param {{row: Row, isSelected: boolean}} props */
    render({ row, isSelected }) {
      const icon = h("span", { class: "icon", "aria-hidden": "true" });
      return h(
        "tr",
        { class: isSelected ? "selected" : undefined },
        h("td", { class: "id" }, row.id),
        h("td", { class: "label" }, h("a", { onClick: this.select }, row.label)),
        h("td", { class: "remove" }, h("a", { onClick: this.remove }, icon)),
        h("td", { class: "rest" }),
      );
    }
  }

  /** @param {number} count */
  const create = (count) => () => (rows = Array.from({ length: count }, () => newRow(nextId++)));
  const changes = Object.entries({
    create20: create(20),
    create1000: create(1000),
    create10000: create(10000),
    update: () => (rows = rows.map((row, i) => (i % 10 === 0 ? { ...row, label: `${row.label} !!!` } : row))),
    swap: () => ([rows[1], rows[rows.length - 2]] = [rows[rows.length - 2], rows[1]]),
    clear: () => (rows = []),
  });

  function draw() {
    const controls = changes.map(([name, change]) => h("button", { name, onClick: turn(change) }, name));
    const views = rows.map((row) => h(RowView, { key: row.id, row, isSelected: row.id === selected }));
    render(h("div", null, h("div", null, controls), h("table", null, h("tbody", null, views))), element);
  }

  draw();
}
