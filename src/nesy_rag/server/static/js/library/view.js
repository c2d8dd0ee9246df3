// The Library view: the list of documents, and the one that is open.

import { get } from "../api.js";
import { attempt, byId, el, fill } from "../dom.js";
import { signOut } from "../sign-in.js";
import { counted, fileOf } from "../words.js";
import { documentPage } from "./document.js";
import { takeUploads } from "./uploads.js";

const MOST_LISTED = 100;
const LISTED_WITHOUT_SEARCH = 8;

const linkTo = (name) => `#library/${encodeURIComponent(name)}`;

/** Returns what to run each time the view is shown, with the name of a document or "". */
export function libraryView(about) {
  const mayEdit = about.rights.includes("edit");
  // Unsaved Prolog by module, which outlives a redraw and a visit to another document.
  const unsaved = new Map();
  let documents = [];
  let current = null;
  let latest = 0;

  function list() {
    const wanted = byId("filter").value.toLowerCase();
    const found = documents.filter(({ name }) => name.toLowerCase().includes(wanted));
    const more = found.length - MOST_LISTED;
    byId("filter").hidden = documents.length <= LISTED_WITHOUT_SEARCH && !wanted;
    fill(
      byId("documents"),
      found.slice(0, MOST_LISTED).map((each) => entry(each, each.name === current)),
      more > 0 && el("li.hint", {}, `and ${more} more`),
    );
  }

  async function show(name) {
    const mine = ++latest;
    const listed = await get("documents");
    const chosen = (listed.find((each) => each.name === name) ?? listed[0])?.name;
    const page = chosen ? await documentPage(chosen, { mayEdit, unsaved, refresh }) : nothingYet();
    if (mine !== latest) return;
    [documents, current] = [listed, chosen];
    history.replaceState(null, "", byId("library").hidden ? location.hash : linkTo(chosen ?? ""));
    list();
    fill(byId("document"), page);
  }

  const refresh = () => show(current);

  byId("filter").oninput = list;
  byId("drop").hidden = !mayEdit;
  byId("read-only").hidden = mayEdit;
  byId("other-token").onclick = signOut;
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
  if (mayEdit) {
    const has = (name) => documents.some((each) => each.name === name);
    takeUploads(about, has, (name) => attempt(byId("page-failure"), () => show(name)));
  }
  return async (name) => {
    await show(name);
    if (name) byId("document").querySelector("h2").focus();
  };
}

function entry({ name, claims, approved, to_review: toReview }, isCurrent) {
  const folder = name.slice(0, -fileOf(name).length);
  const state = [counted(claims, "claim"), approved > 0 && `${counted(approved, "module")} approved`];
  return el(
    "li",
    {},
    el(
      "a",
      { href: linkTo(name), ariaCurrent: isCurrent ? "true" : null },
      el("b", {}, fileOf(name).split(/(?<=_)/).map((part) => [part, el("wbr")])),
      folder && el("span.hint.line", {}, folder),
      el("span.hint.line", {}, state.filter(Boolean).join(", ")),
      toReview > 0 && el("span.tag.draft", {}, `${toReview} to review`),
    ),
  );
}

const nothingYet = () =>
  el(
    "div.welcome",
    {},
    el("h2", { tabIndex: -1 }, "No documents yet"),
    el(
      "p",
      {},
      "Add a handbook, a benefit rule or a contract. Each passage becomes rules that you can read " +
        "beside the text, correct and approve.",
    ),
  );
