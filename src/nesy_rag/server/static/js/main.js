// Starts the page, and shows the view that the address names: #ask, #library or #library/NAME.

import { askView } from "./ask/view.js";
import { attempt, byId } from "./dom.js";
import { libraryView } from "./library/view.js";
import { signIn } from "./sign-in.js";
import { capitalised } from "./words.js";

async function route(views, { moveFocus }) {
  const [, wanted, rest] = location.hash.match(/^#?([^/]*)\/?(.*)$/);
  const name = Object.hasOwn(views, wanted) ? wanted : "ask";
  for (const each of Object.keys(views)) {
    byId(each).hidden = each !== name;
    document.querySelector(`nav [href="#${each}"]`).ariaCurrent = each === name ? "page" : null;
  }
  document.title = `${capitalised(name)} · NeSy-RAG`;
  if (moveFocus && !rest) byId(name).querySelector("h1").focus();
  await views[name](decodeURIComponent(rest));
}

const failure = byId("page-failure");

attempt(failure, async () => {
  const about = await signIn();
  byId("privacy").textContent = [
    about.approved_only && "Only approved rules decide.",
    about.model && `Stories are read by ${about.model}.`,
    "This server keeps no story.",
  ].filter(Boolean).join(" ");
  const views = { ask: askView(), library: libraryView(about) };
  addEventListener("hashchange", () => attempt(failure, () => route(views, { moveFocus: true })));
  await route(views, { moveFocus: false });
});
