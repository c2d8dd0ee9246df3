// Saving a decision to the person's own disk. The server keeps nothing.

import { send } from "../api.js";
import { announce, attempt, button, download, el, failureLine } from "../dom.js";

const FILES = [
  ["Decision record", "decision.html", "record", { format: "html" }],
  ["Record as JSON", "decision.json", "record", { format: "json" }],
  ["Test case", "case.jsonl", "test-case"],
];

export function savingBar(asked) {
  const failure = failureLine();
  const saver = ([label, name, path, query]) =>
    button("", label, () =>
      attempt(failure, async () => {
        download(name, await (await send("POST", path, asked, query)).blob());
        announce(`Saved ${name}`);
      }),
    );
  const title = el("h2", {}, "Save");
  return el("section.actions.saving", { "aria-label": "Save" }, title, FILES.map(saver), failure);
}
