// The facts so far, each with where it came from, and correctable in place.

import { attempt, button, el, failureLine, fill } from "../dom.js";
import { quoted } from "../words.js";
import { answerForm } from "./answer-form.js";

export const factsList = (facts, actions) => [
  el("h2", {}, "Facts so far"),
  el("ul", {}, facts.map((fact) => factRow(fact, actions))),
];

function factRow({ fact, question, type, value, shown, origin, quote }, actions) {
  const row = el("li");
  const asked = el("p.fact-question", { dir: "auto" }, question);
  const change = button(".link", "Change", edit, { "aria-label": `Change: ${question}` });
  const from = quote ? el("span.quote", {}, quoted(quote)) : origin === "facts" && "your answer";

  const show = () =>
    fill(row, asked, el("p.fact-value", {}, el("b", {}, shown), el("span.hint", {}, from), change));

  function cancel() {
    show();
    change.focus();
  }

  function edit() {
    const failure = failureLine();
    const takeBack = () => attempt(failure, () => actions.takeBack(fact));
    const form = answerForm({ text: question, type }, value, (given) => actions.answer(fact, given));
    const links = [
      actions.wasAnswered(fact) && button(".link", "Take my answer back", takeBack),
      button(".link", "Cancel", cancel),
    ];
    const onkeydown = (event) => event.key === "Escape" && cancel();
    const editor = el("div.stack", {}, form, el("div.actions", {}, links), failure);
    editor.addEventListener("keydown", onkeydown);
    fill(row, asked, editor);
    form.querySelector("input, select, button").focus();
  }

  return show();
}
