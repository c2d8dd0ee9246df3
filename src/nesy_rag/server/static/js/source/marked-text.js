// A document, or a passage of one, in which ranges can be marked.

import { el, fill } from "../dom.js";
import { blocksOf, runsOf } from "./layout.js";

const highlight = (words) => el("mark", {}, words);

export class MarkedText {
  #offsets;
  #runs = [];

  /** `start` and `end` count code points, as all ranges here do. */
  constructor(offsets, { start, end } = { start: 0, end: Infinity }) {
    this.#offsets = offsets;
    const blocks = blocksOf(offsets.text, offsets.unitAt(start), offsets.unitAt(end));
    this.element = el("div.prose", {}, blocks.map((block) => this.#block(block)));
  }

  /** Replaces the marks with those of these ordered ranges, and returns their elements. */
  mark(ranges, wrap = highlight) {
    const unit = (point) => this.#offsets.unitAt(point);
    const wanted = ranges.map((range) => ({ range, start: unit(range.start), end: unit(range.end) }));
    const words = (start, end) => this.#offsets.text.slice(start, end);
    const marks = [];
    for (const run of this.#runs) {
      const inside = wanted.filter(({ start, end }) => start < run.end && end > run.start);
      if (inside.length === 0 && run.element.childElementCount === 0) continue;
      let done = run.start;
      const pieces = inside.map(({ range, start, end }) => {
        const from = Math.max(start, done);
        const before = words(done, from);
        done = Math.max(from, Math.min(end, run.end));
        marks.push(wrap(words(from, done), range, done === end));
        return [before, marks.at(-1)];
      });
      fill(run.element, pieces, words(done, run.end));
    }
    return marks;
  }

  #block(block) {
    const line = (selector, ...children) => el(selector, { dir: "auto" }, children);
    switch (block.kind) {
      case "heading":
        return el(`p.heading.level-${block.level}`, { role: "heading", "aria-level": 3 }, this.#words(block));
      case "item":
        return line(`p.item.depth-${block.depth}`, el("span", {}, block.label), el("span", {}, this.#words(block)));
      case "table":
        return el("table", {}, block.rows.map((cells, number) => this.#row(cells, number ? "td" : "th")));
      default:
        return line("p", this.#words(block));
    }
  }

  #row(cells, tag) {
    return el("tr", {}, cells.map((cell) => el(tag, {}, this.#words(cell))));
  }

  #words(range) {
    const { text } = this.#offsets;
    return runsOf(text, range).map((run) => {
      const element = el("span", {}, text.slice(run.start, run.end));
      this.#runs.push({ ...run, element });
      return element;
    });
  }
}
