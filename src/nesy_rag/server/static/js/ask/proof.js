// The proof as a tree that unfolds. A click on a step shows its words in the source.

import { button, el, unseen } from "../dom.js";
import { wordsOf } from "../source/layout.js";
import { placeOf } from "../words.js";

const STATUSES = {
  holds: ["✓", "Holds"],
  fails: ["✕", "Fails"],
  open: ["?", "Open"],
  idle: ["–", "Not needed"],
};

// Only for emphasis: the three parts together are always the whole text.
const QUESTION_FINDING_ASIDE = /^(.*?[?？] )?(.*?)( \(needs [^()]*\))?$/s;

export const statusSign = (status) => [
  el(`span.sign.${status}`, { "aria-hidden": true }, STATUSES[status][0]),
  unseen(`${STATUSES[status][1]}: `),
];

export function proofCard(proof, cite) {
  const tree = el("ul.tree", {}, branch(proof, proof.status, cite));
  const unfoldAll = () => tree.querySelectorAll("[aria-expanded=false]").forEach((each) => each.click());
  return el(
    "section.card",
    { "aria-label": "Proof" },
    el("div.title-row", {}, el("h2", {}, "Proof"), button(".link", "Unfold all", unfoldAll)),
    tree,
  );
}

/** The words to show unasked: those of the condition that fails, or else of the rule itself. */
export function leadingCitation({ status, steps, citation }) {
  const failing = status === "fails" && steps.find((step) => step.status === "fails");
  return (failing && leadingCitation(failing)) || citation;
}

/** At first, only the branches that explain the verdict are unfolded. */
function branch(step, verdictStatus, cite) {
  const line = stepLine(step, cite);
  if (step.steps.length === 0) return el("li", {}, el("div.row", {}, line));
  const parts = el("ul", {}, step.steps.map((part) => branch(part, verdictStatus, cite)));
  const toggle = button(".toggle", "", () => unfold(parts.hidden), {
    "aria-label": `Parts of: ${step.text}`,
  });
  function unfold(isOpen) {
    parts.hidden = !isOpen;
    toggle.ariaExpanded = String(isOpen);
  }
  unfold(step.needed && step.status === verdictStatus);
  return el("li", {}, el("div.row", {}, toggle, line), parts);
}

function stepLine({ text, status, needed, citation }, cite) {
  const [, asked, found, aside] = text.match(QUESTION_FINDING_ASIDE);
  const content = [
    statusSign(needed ? status : "idle"),
    el("span", { dir: "auto" }, asked, asked ? el("b", {}, found) : found, aside && el("span.aside", {}, aside)),
  ];
  const style = needed ? ".step" : ".step.unneeded";
  return citation ? citing(style, content, citation, cite) : el(`div${style}`, {}, content);
}

const citing = (style, content, citation, cite) =>
  button(style, content, (event) => cite(citation, event.currentTarget), { "aria-controls": "source" });

/** Where nothing was decided: the passages that speak to the question. */
export function passagesCard({ citations }, cite) {
  const passage = (citation) => {
    const words = [el("b", {}, placeOf(citation)), el("span.quote", {}, wordsOf(citation.quote))];
    return el("li", {}, citing(".step.passage", words, citation, cite));
  };
  return (
    citations.length > 0 &&
    el("section.card", {}, el("h2", {}, "Passages"), el("ul.tree", {}, citations.map(passage)))
  );
}
