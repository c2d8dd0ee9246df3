// What became of each sentence. Each fate has a colour, a kind of underline and a sign.

import { announce, button, byId, el, unseen } from "../dom.js";

const FATES = {
  missed: "May hold a missed rule",
  question: "Asked in its own words",
  rule: "Became a rule",
  none: "Holds no rule",
};

/** Wraps a piece of a sentence. A sentence with links or cells has several, and one `isLast`. */
export const covered = (words, { fate }, isLast) =>
  el(
    `span.fate.${fate}${isLast ? ".last" : ""}`,
    { title: FATES[fate] },
    words,
    isLast && fate !== "none" && unseen(` (${FATES[fate]}.) `),
  );

/** Each entry goes to the next sentence of its kind. */
export function legend(counts) {
  const entries = Object.entries(FATES).map(([fate, label]) => {
    let visits = 0;
    function visitNext() {
      const sentences = byId("document").querySelectorAll(`.prose .${fate}.last`);
      const place = visits++ % sentences.length;
      sentences[place].tabIndex = -1;
      sentences[place].focus();
      announce(`${place + 1} of ${sentences.length}`);
    }
    const content = [el("b", {}, counts[fate]), " ", el(`span.fate.last.${fate}`, {}, label)];
    return el("li", {}, button(".quiet", content, visitNext, { disabled: counts[fate] === 0 }));
  });
  return el("ul.actions.legend", { "aria-label": "Coverage, in sentences" }, entries);
}
