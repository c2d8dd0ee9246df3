// Editing a module's Prolog, with the checker's errors at their lines.

import { post } from "../api.js";
import { announce, attempt, button, el, failureLine, fill } from "../dom.js";

/** `unsaved` holds the edits under way: each one's text, and the Prolog that it started from. */
export function editor({ module, prolog }, unsaved, onDone) {
  const edit = unsaved.get(module) ?? { text: prolog, seen: prolog };
  const failure = failureLine();
  const findings = el("ul.findings", { role: "alert" });
  // It lies under the text area and wraps as that does, so numbers and marks stay with their lines.
  const underlay = el("div.lines", { "aria-hidden": true });
  const area = el("textarea", {
    value: edit.text,
    spellcheck: false,
    autocapitalize: "off",
    "aria-label": `Prolog of ${module}`,
    oninput() {
      unsaved.set(module, { ...edit, text: area.value });
      drawLines([]);
    },
  });
  const lines = () => area.value.split("\n");

  function drawLines(diagnostics) {
    const isWrong = (index) => diagnostics.some(({ line }) => line === index + 1);
    fill(underlay, lines().map((line, index) => el(isWrong(index) ? "div.wrong" : "div", {}, line || " ")));
    area.ariaInvalid = String(diagnostics.length > 0);
  }

  function goTo(line) {
    const start = lines().slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, start);
    underlay.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  function showRefusal(diagnostics) {
    const finding = ({ line, message }) =>
      el("li.failure", {}, button(".link", `Line ${line}`, () => goTo(line)), " ", message);
    fill(findings, diagnostics.map(finding));
    drawLines(diagnostics);
    goTo(diagnostics[0].line);
  }

  async function save() {
    fill(findings);
    try {
      const { edits, warnings } = await post("edit", { module, prolog: area.value, seen: { [module]: edit.seen } });
      if (edits.length === 0 && warnings.length > 0) throw new Error(warnings.join("\n"));
    } catch (error) {
      if (error.diagnostics?.length) return showRefusal(error.diagnostics);
      throw error;
    }
    unsaved.delete(module);
    await onDone();
    announce(`Saved ${module}`);
  }

  function cancel() {
    if (area.value !== edit.seen && !confirm("Discard your changes?")) return;
    unsaved.delete(module);
    attempt(failure, onDone);
  }

  drawLines([]);
  const saveButton = button(".primary", "Check and save", () => attempt(failure, save));
  return [
    el("div.editor", {}, underlay, area),
    el("div.editor-foot", {}, findings, el("div.actions", {}, saveButton, button(".quiet", "Cancel", cancel), failure)),
  ];
}
