// The control for a list of people: one row a person, with a field for each attribute.

import { button, el } from "../dom.js";
import { labelOf } from "../words.js";
import { fieldFor, parseType } from "./fields.js";

export function peopleField(type, current) {
  const attributes = type.parts.map((part) => part.split(/: (.*)/s));
  const rows = new Map();
  const list = el("ol.people");
  const others = el("input", { type: "checkbox", checked: current?.complete === false });
  const nobody = el("input", { type: "checkbox", checked: current?.length === 0 });
  const more = button("", "Add a person", () => add({}).querySelector("input, select").focus());

  function add(member) {
    const fields = attributes.map(([name, of]) => [
      name,
      // A date of birth beside each age would bury the list, and can be typed in its place.
      fieldFor(parseType(of === "age" ? "integer" : of), labelOf(name), member[name]),
    ]);
    const remove = () => {
      rows.delete(row);
      row.remove();
      more.focus();
    };
    const row = el(
      "li",
      {},
      fields.map(([name, { element }]) => el("div.field", {}, labelOf(name), element)),
      button(".link", "Remove", remove, { "aria-label": "Remove this person" }),
    );
    rows.set(row, fields);
    list.append(row);
    return row;
  }

  function read() {
    if (nobody.checked) return [];
    const given = (fields) => fields.map(([name, field]) => [name, field.read() ?? null]);
    const members = [...rows.values()].map((fields) => Object.fromEntries(given(fields)));
    const isBlank = members.every((member) => Object.values(member).every((each) => each === null));
    return isBlank ? undefined : { members, complete: !others.checked };
  }

  (current?.members ?? current ?? [{}]).forEach(add);
  const somebody = el(
    "div.stack",
    { hidden: nobody.checked },
    list,
    el("div.field", {}, more, el("label", {}, others, "There may be others")),
  );
  nobody.onchange = () => (somebody.hidden = nobody.checked);
  const none = el("div.field", {}, el("label", {}, nobody, "There is nobody to list"));
  return { element: el("div.stack.wide", {}, somebody, none), read };
}
