// Approving modules, exactly as they were read, in someone's name.

import { post } from "../api.js";
import { announce, attempt, button, el } from "../dom.js";
import { counted } from "../words.js";

export function approveButton(label, sheets, failure, onApproved) {
  async function approve() {
    const by = await approver(counted(sheets.length, "module"));
    if (!by) return;
    const seen = Object.fromEntries(sheets.map(({ module, prolog }) => [module, prolog]));
    const { modules } = await post("approve", { names: Object.keys(seen), by, seen });
    await onApproved();
    announce(`Approved ${counted(modules.length, "module")}`);
  }
  return button(".choice", label, () => attempt(failure, approve));
}

/** Resolves to a name, or to null if the person thinks better of it. */
function approver(what) {
  const name = el("input", { required: true, pattern: ".*\\S.*", value: sessionStorage.getItem("approver") ?? "" });
  const { promise, resolve } = Promise.withResolvers();
  const onsubmit = (event) => {
    event.preventDefault();
    sessionStorage.setItem("approver", name.value.trim());
    dialog.close(name.value.trim());
  };
  const onclose = () => {
    dialog.remove();
    resolve(dialog.returnValue || null);
  };
  const form = el(
    "form.stack",
    { onsubmit },
    el("h2", {}, `Approve ${what}`),
    el("p.hint", {}, "You vouch that these rules say what the text says. Decision records show your name."),
    el("label.field", {}, "Your name", name),
    el("div.actions", {}, el("button.primary", {}, "Approve"), button(".quiet", "Cancel", () => dialog.close())),
  );
  const dialog = el("dialog.card", { onclose, "aria-label": `Approve ${what}` }, form);
  document.body.append(dialog);
  dialog.showModal();
  return promise;
}
