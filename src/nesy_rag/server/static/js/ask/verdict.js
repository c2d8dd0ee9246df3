// The verdict, and what a reader should know beside it.

import { el } from "../dom.js";
import { counted } from "../words.js";

const VERDICTS = {
  yes: ["✓", "Yes"],
  no: ["✕", "No"],
  more: ["?", "It depends"],
  conflict: ["!", "The documents disagree"],
  irrelevant: ["–", "Not in the documents"],
  open: ["¶", "Nothing was decided"],
};

export function verdictCard(title, result, question) {
  const [sign, headline] = VERDICTS[result.verdict];
  return el(
    `section.card.verdict.${result.verdict}`,
    { "aria-label": "Verdict" },
    banner(title, sign, headline),
    question || explanation(result, headline),
    notes("What would make it a yes", result.changes),
    notes("Worth knowing", result.caveats),
    result.modules.length > 0 && standing(result),
  );
}

export const banner = (title, sign, headline) =>
  el(
    "header",
    {},
    el("span.sign", { "aria-hidden": true }, sign),
    el("div", {}, el("p.asked", { dir: "auto" }, title), el("h2", { tabIndex: -1 }, headline)),
  );

/** The answer's lines. A yes or a no leaves its reasons to the proof, and passages have a card. */
function explanation({ verdict, answer }, headline) {
  const lines = answer.replace(`${headline}. `, "").split("\n");
  const shown = verdict === "more" || verdict === "conflict" ? lines : lines.slice(0, 1);
  const paragraph = (line) =>
    line.startsWith("- ") ? el("p.bullet", {}, line.slice(2)) : el("p", {}, line);
  return el("div.explanation", {}, shown.map(paragraph));
}

export const notes = (title, lines) =>
  lines.length > 0 &&
  el("div.notes", {}, el("h3", {}, title), lines.map((line) => el("p.bullet", {}, line)));

function standing({ drafts, modules, proof }) {
  if (drafts.length === 0) {
    return el("footer", {}, el("span.tag.approved", {}, "Approved"), "Rests only on approved rules.");
  }
  const share = drafts.length < modules.length && ` (${drafts.length} of ${counted(modules.length, "module")})`;
  const href = `#library/${encodeURIComponent(proof.citation?.document ?? "")}`;
  return el(
    "footer",
    {},
    el("span.tag.draft", {}, "Draft"),
    el("span", {}, "Rests on rules that nobody has approved", share, ". ", el("a", { href }, "Review them")),
  );
}
