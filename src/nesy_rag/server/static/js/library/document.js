// One document: its coverage, and each passage beside its rules.

import { get, request } from "../api.js";
import { announce, attempt, button, byId, el, failureLine } from "../dom.js";
import { Offsets } from "../source/offsets.js";
import { counted, fileOf } from "../words.js";
import { approveButton } from "./approval.js";
import { legend } from "./coverage.js";
import { reviewCard } from "./review.js";
import { isDraft, sheetCard } from "./sheet.js";

export async function documentPage(name, library) {
  const [{ text }, sheets, coverage, toReview] = await Promise.all(
    ["document", "rules", "coverage", "review"].map((path) => get(path, { document: name })),
  );
  const offsets = new Offsets(text);
  const sentences = coverage.sentences.toSorted((one, other) => one.start - other.start);
  return [
    heading(name, sheets, toReview, coverage, library),
    toReview.map((each) => reviewCard(each, library)),
    sheets.map((sheet) => sheetCard(sheet, offsets, sentences, library)),
  ];
}

function heading(name, sheets, toReview, coverage, { mayEdit, refresh }) {
  const failure = failureLine();
  const drafts = sheets.filter(isDraft);
  const approved = sheets.filter((sheet) => sheet.approved_by);
  const edited = sheets.filter((sheet) => sheet.author === "person");

  async function redraw() {
    await refresh();
    byId("document").querySelector("h2").focus();
  }

  async function remove() {
    const force = approved.length + edited.length + toReview.length > 0;
    const loss = force ? " Its edits and approvals will be lost." : "";
    if (!confirm(`Remove ${name} and its rules?${loss}`)) return;
    await request("DELETE", "document", { query: { document: name, force } });
    await redraw();
    announce(`Removed ${name}`);
  }

  const standing = `${approved.length} of ${counted(approved.length + drafts.length, "module")} approved`;
  return el(
    "div.stack.document-head",
    {},
    el(
      "div.title-row",
      {},
      el("div", {}, el("h2", { tabIndex: -1, title: name }, fileOf(name)), el("p.hint", {}, standing)),
      mayEdit &&
        el(
          "div.actions",
          {},
          drafts.length > 0 && approveButton("Approve all", drafts, failure, redraw),
          button(".quiet", "Remove", () => attempt(failure, remove)),
        ),
    ),
    failure,
    legend(coverage.counts),
  );
}
