// An edited or approved module that stopped deciding because its passage changed.

import { request } from "../api.js";
import { attempt, button, byId, el, failureLine } from "../dom.js";
import { MarkedText } from "../source/marked-text.js";
import { Offsets } from "../source/offsets.js";
import { prologOf } from "./sheet.js";

export function reviewCard(retired, { mayEdit, refresh }) {
  const failure = failureLine();
  const version = (title, text) =>
    el("div", {}, el("p.eyebrow", {}, title), new MarkedText(new Offsets(text)).element);
  const now = retired.new_text.map(({ quote }) => quote).join("\n\n");

  async function dismiss() {
    if (!confirm(`Delete the old rules of ${retired.module} for good?`)) return;
    await request("DELETE", "review", { query: { module: retired.module } });
    await refresh();
    byId("document").querySelector("h2").focus();
  }

  return el(
    "article.card.stack.review",
    { "aria-label": `To review: ${retired.module}` },
    el("p", {}, el("span.tag.draft", {}, "To review"), ` The text changed, so the old rules of ${retired.module} no longer decide.`),
    el("div.versions", {}, version("Before", retired.old_text), version("Now", now || "The passage is gone.")),
    prologOf(retired),
    mayEdit && el("div.actions", {}, button(".quiet", "Dismiss", () => attempt(failure, dismiss)), failure),
  );
}
