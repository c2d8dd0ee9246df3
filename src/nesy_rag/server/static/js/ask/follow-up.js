// The next question, with the reason for asking it.

import { button, el, fill } from "../dom.js";
import { counted, placeOf, quoted } from "../words.js";
import { answerForm } from "./answer-form.js";

export function followUp({ questions, facts, open = [] }, { answer, cite }) {
  const section = el("div.follow-up");

  function ask(question) {
    const known = facts.find(({ fact }) => fact === question.fact);
    const others = questions.filter((each) => each !== question);
    const waiting = open.filter((screened) => screened.questions.includes(question.fact));
    const skipTo = (other) => () => ask(other).querySelector("h3").focus();
    return fill(
      section,
      el("h3", { id: "follow-up-question", tabIndex: -1, dir: "auto" }, question.text),
      waiting.length > 0 && el("p.hint", {}, "For ", outcomesNamed(waiting)),
      answerForm(question, known?.value, (value) => answer(question.fact, value)),
      question.citation && reason(question.citation, cite),
      others.length > 0 &&
        el(
          "details",
          {},
          el("summary", {}, `${counted(others.length, "other question")} may follow`),
          el("ul.others", {}, others.map((each) => el("li", {}, button(".link", each.text, skipTo(each))))),
        ),
    );
  }

  return ask(questions[0]);
}

const outcomesNamed = ([first, ...rest]) =>
  quoted(first.outcome) + (rest.length > 0 ? ` and ${counted(rest.length, "other outcome")}` : "");

const reason = (citation, cite) =>
  el(
    "details",
    {},
    el("summary", {}, "Why do you ask?"),
    el(
      "blockquote",
      {},
      el("p", {}, "The answer can turn on these words: ", el("span.quote", {}, quoted(citation.quote))),
      button(".link", `See them in ${placeOf(citation)}`, (event) => cite(citation, event.currentTarget)),
    ),
  );
