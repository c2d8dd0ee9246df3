// Every outcome against one set of facts.

import { button, el } from "../dom.js";
import { counted, fileOf } from "../words.js";
import { statusSign } from "./proof.js";
import { banner, notes } from "./verdict.js";

const GROUPS = { holds: "Met", open: "Still open", fails: "Not met" };

export function screeningCard({ holds, open, fails, caveats }, question) {
  const total = holds.length + open.length + fails.length;
  const headline = total ? `${holds.length} met, ${open.length} open, ${fails.length} not met` : "Nothing to decide";
  return el(
    "section.card.verdict.screening",
    { "aria-label": "Screening" },
    banner(`Screening ${counted(total, "outcome")}`, "≡", headline),
    question,
    notes("Worth knowing", caveats),
  );
}

export const outcomeCards = (screening, open) =>
  Object.entries(GROUPS).map(
    ([status, title]) =>
      screening[status].length > 0 &&
      el(
        "section.card",
        { "aria-label": title },
        el("h2", {}, title),
        el("ul.tree", {}, screening[status].map((each) => outcomeRow(each, status, open))),
      ),
  );

function outcomeRow(screened, status, open) {
  const { outcome, document, questions, caveats, drafts } = screened;
  const about = [
    fileOf(document),
    status === "open" && questions.length > 0 && `waits for ${counted(questions.length, "fact")}`,
    drafts.length > 0 && "draft rules",
  ];
  const hints = [about.filter(Boolean).join(" · "), ...caveats];
  const words = el("span", {}, outcome, hints.map((hint) => el("span.hint.line", {}, hint)));
  return el("li", {}, button(".step", [statusSign(status), words], () => open(screened)));
}
