// The source beside the proof. On a narrow screen it is a sheet that opens on request.

import { get } from "../api.js";
import { announce, attempt, byId, failureLine, fill } from "../dom.js";
import { placeOf, quoted } from "../words.js";
import { MarkedText } from "./marked-text.js";
import { Offsets } from "./offsets.js";

export function sourcePane() {
  const pane = byId("source");
  const scroller = byId("source-text");
  const failure = failureLine();
  const isSheet = () => getComputedStyle(pane).position === "fixed";
  let loaded = null;
  let wanted = null;
  let opener = null;

  const holds = ({ document, start, end, quote }) =>
    loaded?.document === document && loaded.offsets.slice(start, end) === quote;

  async function mark(citation) {
    if (!holds(citation)) {
      const { text } = await get("document", { document: citation.document });
      if (wanted !== citation) return;
      const offsets = new Offsets(text);
      loaded = { document: citation.document, offsets, view: new MarkedText(offsets) };
      fill(scroller, loaded.view.element);
    }
    if (!holds(citation)) throw new Error("This document has changed since. Ask again.");
    const [first] = loaded.view.mark([citation]);
    const above = first ? first.getBoundingClientRect().top - scroller.getBoundingClientRect().top : 0;
    if (above < 0 || above > scroller.clientHeight * 0.7) {
      scroller.scrollTop += above - scroller.clientHeight / 3;
    }
  }

  function show(citation, from) {
    opener?.removeAttribute("aria-current");
    from?.setAttribute("aria-current", "true");
    [wanted, opener] = [citation, from];
    pane.hidden = !citation;
    pane.classList.toggle("raised", Boolean(from));
    if (!citation) return (loaded = null);
    Object.assign(fill(byId("source-name"), placeOf(citation)), { title: citation.document });
    loaded?.view.mark([]);
    if (loaded?.document !== citation.document) fill(scroller);
    return attempt(failure, () => mark(citation));
  }

  function close() {
    pane.classList.remove("raised");
    opener?.focus();
  }

  scroller.before(failure);
  byId("source-close").onclick = close;
  pane.addEventListener("keydown", (event) => event.key === "Escape" && close());

  return {
    /** Shows the words if there is room beside the proof. Null hides the pane. */
    preview: (citation) => show(citation, null),
    async open(citation, from) {
      await show(citation, from);
      if (isSheet()) {
        byId("source-name").focus({ preventScroll: true });
        from.scrollIntoView({ block: "nearest" });
      }
      announce(`${placeOf(citation)} says ${quoted(citation.quote)}`);
    },
  };
}
