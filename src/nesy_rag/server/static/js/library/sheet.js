// One module: the passage on one side, and what was understood of it on the other.

import { post } from "../api.js";
import { attempt, button, byId, el, failureLine, fill } from "../dom.js";
import { MarkedText } from "../source/marked-text.js";
import { approveButton } from "./approval.js";
import { covered } from "./coverage.js";
import { editor } from "./editor.js";

export const isDraft = (sheet) => !sheet.approved_by && (sheet.rules.length > 0 || sheet.author === "person");

export function sheetCard(sheet, offsets, sentences, library) {
  const id = `module-${sheet.module}`;
  const passages = sheet.passages.map((passage) => ({
    view: new MarkedText(offsets, passage),
    own: sentences.filter(({ start }) => start >= passage.start && start < passage.end),
  }));
  const side = el("div.stack.understood");
  let pointer = null;

  /** Marks a rule's words in place of the coverage, until the same rule is chosen again. */
  function point(citation, from) {
    pointer?.setAttribute("aria-pressed", "false");
    pointer = from === pointer ? null : from;
    pointer?.setAttribute("aria-pressed", "true");
    const marks = passages.flatMap(({ view, own }) => (pointer ? view.mark([citation]) : view.mark(own, covered)));
    if (pointer) marks[0]?.scrollIntoView({ block: "nearest" });
  }

  async function redraw() {
    await library.refresh();
    byId(id)?.focus();
  }

  function read() {
    const edit = () => write().querySelector("textarea").focus();
    return fill(
      side,
      standing(sheet),
      sheet.rules.length > 0 && el("ul.tree", {}, sheet.rules.map((rule) => ruleLine(rule, point))),
      sheet.warnings.map((warning) => el("p.notice", {}, warning)),
      library.mayEdit ? ownerActions(sheet, edit, redraw) : prologOf(sheet),
    );
  }

  function write() {
    return fill(side, standing(sheet), editor(sheet, library.unsaved, redraw));
  }

  point(null, null);
  (library.unsaved.has(sheet.module) ? write : read)();
  return el(
    "article.card.sheet",
    { id, tabIndex: -1, "aria-label": sheet.headings.at(-1) ?? sheet.module },
    el("div.stack.written", {}, passages.map(({ view }) => view.element)),
    side,
  );
}

function standing(sheet) {
  const { module, author, approved_by: approver } = sheet;
  const tag = approver
    ? el("span.tag.approved", {}, `Approved by ${approver}`)
    : el(isDraft(sheet) ? "span.tag.draft" : "span.tag", {}, isDraft(sheet) ? "Draft" : "No rules");
  const by = author === "person" ? "edited by a person" : `compiler: ${author}`;
  return el("div.actions", {}, tag, el("span.hint", {}, `${module} · ${by}`));
}

function ruleLine({ text, citation, is_verbatim: isVerbatim, parts }, point) {
  const words = el("span", { dir: "auto" }, text, isVerbatim && el("span.tag.draft", {}, "not understood"));
  const line = citation
    ? button(".step", words, (event) => point(citation, event.currentTarget), { "aria-pressed": false })
    : el("div.step", {}, words);
  return el("li", {}, line, parts.length > 0 && el("ul", {}, parts.map((part) => ruleLine(part, point))));
}

function ownerActions(sheet, edit, redraw) {
  const failure = failureLine();
  const withdraw = () => attempt(failure, () => post("withdraw", { names: [sheet.module] }).then(redraw));
  return el(
    "div.actions",
    {},
    isDraft(sheet) && approveButton("Approve", [sheet], failure, redraw),
    sheet.approved_by && button(".quiet", "Withdraw approval", withdraw),
    button(".quiet", "Edit", edit),
    failure,
  );
}

export const prologOf = ({ prolog }) => el("details", {}, el("summary", {}, "Prolog"), el("pre", {}, prolog));
