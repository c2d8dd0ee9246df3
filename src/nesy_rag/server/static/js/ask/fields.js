// The control for each type of fact: an `element`, and `read()`, which is undefined while empty.
// Amounts go to the server as typed, since it knows how to read "2,400" and "two years".

import { el } from "../dom.js";
import { labelOf } from "../words.js";

const PERIODS = ["hour", "day", "week", "month", "year"];
const UNITS = ["minutes", "hours", "days", "weeks", "months", "years"];

/** "money(usd, month)" is { kind: "money", parts: ["usd", "month"] }. */
export function parseType(written) {
  const [, kind, inside = ""] = written.match(/^(\w+)(?:\(\[?(.*?)\]?\))?$/s);
  const parts = [];
  for (const piece of inside ? inside.split(", ") : []) {
    const last = parts.at(-1) ?? "";
    const isWithinBrackets = kind === "people" && last.split("(").length > last.split(")").length;
    parts.push(isWithinBrackets ? `${parts.pop()}, ${piece}` : piece);
  }
  return { kind, parts };
}

/** Each value with its label, for a type that has only a few. */
export function choicesOf({ kind, parts }) {
  if (kind === "bool") return [[true, "Yes"], [false, "No"]];
  return kind === "one_of" ? parts.map((choice) => [choice, labelOf(choice)]) : null;
}

export function fieldFor(type, label, current) {
  // A range such as "over 65" is an object, and has no single value to start from.
  const value = typeof current === "object" ? "" : String(current ?? "");
  const choices = choicesOf(type);
  if (choices) return plain(select(label, [["", "Choose…"], ...choices], value));
  const input = (properties) => el("input", { "aria-label": label, value, ...properties });
  const amount = input({ inputMode: "decimal", className: "amount" });
  switch (type.kind) {
    case "string":
      return plain(input({}));
    case "date":
      return plain(input({ type: "date" }));
    case "age":
      return age(amount);
    case "duration":
      return measure(amount, "Unit", UNITS, type.parts[0]);
    case "money":
      return money(amount, ...type.parts);
    default:
      return plain(amount);
  }
}

const select = (label, options, chosen) =>
  el(
    "select",
    { "aria-label": label },
    options.map(([value, text]) => el("option", { value, selected: String(value) === chosen }, text)),
  );

const plain = (control, ...after) => ({
  element: el("div.field", {}, control, after),
  read: () => control.value.trim() || undefined,
});

function age(years) {
  const born = el("input", { type: "date", oninput: () => (years.value = "") });
  years.oninput = () => (born.value = "");
  const field = plain(years, el("span", {}, "years,"), el("label", {}, "or born on", born));
  return { ...field, read: () => field.read() ?? (born.value || undefined) };
}

/** An amount with a choice of units. One in the fact's own unit needs no words. */
function measure(amount, label, units, own) {
  const unit = select(label, units.map((each) => [each, each]), own);
  const field = plain(amount, unit);
  const read = () => field.read() && (unit.value === own ? field.read() : `${field.read()} ${unit.value}`);
  return { ...field, read };
}

function money(amount, currency, period) {
  const periods = PERIODS.map((each) => `per ${each}`);
  const field = period === "once" ? plain(amount) : measure(amount, "Period", periods, `per ${period}`);
  field.element.prepend(el("span", {}, symbolOf(currency)));
  return field;
}

function symbolOf(currency) {
  if (!/^[a-z]{3}$/i.test(currency)) return currency;
  const parts = new Intl.NumberFormat("en", { style: "currency", currency }).formatToParts(0);
  return parts.find(({ type }) => type === "currency").value;
}
