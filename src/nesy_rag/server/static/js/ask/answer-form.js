// A form that takes the value of one fact, to answer a question or to correct an answer.

import { attempt, button, el, failureLine } from "../dom.js";
import { choicesOf, fieldFor, parseType } from "./fields.js";
import { peopleField } from "./people.js";

const MOST_BUTTONS = 6;

/** `submit` takes the value, or null for "I don't know", and rejects if the server cannot read it. */
export function answerForm({ text, type: written }, current, submit) {
  const type = parseType(written);
  const failure = failureLine();
  const give = (value) => attempt(failure, () => submit(value).catch(withoutFactName));
  // The next question appears so quickly that a double click would answer it too.
  const giving = (value) => (event) => event.detail < 2 && give(value);
  const form = (properties, ...children) =>
    el("form.answer", { "aria-label": text, autocomplete: "off", ...properties }, children, failure);
  const actions = (...buttons) =>
    el("div.actions", {}, buttons, button(".quiet", "I don’t know", giving(null)));

  const choices = choicesOf(type);
  if (choices && choices.length <= MOST_BUTTONS) {
    const choice = ([value, label]) => button(".choice", label, giving(value));
    return form({}, actions(choices.map(choice)));
  }
  const field = type.kind === "people" ? peopleField(type, current) : fieldFor(type, text, current);
  const onsubmit = (event) => {
    event.preventDefault();
    const value = field.read();
    if (value === undefined) failure.textContent = "Give an answer, or choose “I don’t know”.";
    else give(value);
  };
  return form({ onsubmit }, field.element, actions(el("button.primary", {}, "Answer")));
}

/** The server names the fact for programs; here the message stands under its question. */
function withoutFactName(error) {
  throw new Error(error.message.replace(/^\S+: cannot read/, "Cannot read"));
}
