// The Ask view. It holds the conversation, which is only a case that gains a fact each turn.

import { get, post } from "../api.js";
import { announce, attempt, button, byId, el, fill } from "../dom.js";
import { sourcePane } from "../source/pane.js";
import { factsList } from "./facts.js";
import { followUp } from "./follow-up.js";
import { leadingCitation, passagesCard, proofCard } from "./proof.js";
import { savingBar } from "./saving.js";
import { outcomeCards, screeningCard } from "./screening.js";
import { verdictCard } from "./verdict.js";

/** Returns what to run each time the view is shown. */
export function askView() {
  const form = byId("case");
  const failure = byId("ask-failure");
  const source = sourcePane();
  let latest = 0;
  let shown = null;

  /** A turn has the `situation`, what is `asked` (nothing, to screen) and a `title` for it. */
  async function take(turn) {
    const mine = ++latest;
    const body = { ...turn.situation, ...turn.asked };
    byId("ask").ariaBusy = "true";
    try {
      const result = await post(turn.asked ? "ask" : "screen", body);
      if (mine === latest) show(turn, body, result);
    } catch (error) {
      if (mine === latest) throw error;
    } finally {
      if (mine === latest) byId("ask").ariaBusy = null;
    }
  }

  function show(turn, body, result) {
    const go = (changes) => attempt(failure, () => take({ ...turn, ...changes }));
    const actions = { ...factActions(turn, take), cite: source.open };
    const question = result.questions.length > 0 && followUp(result, actions);
    const open = ({ query, outcome }) => go({ asked: { query }, title: outcome });
    const cards = turn.asked
      ? [
          turn.asked.query && button(".link.back", "Back to the screening", () => go({ asked: null })),
          verdictCard(turn.title, result, question),
          result.proof ? proofCard(result.proof, source.open) : passagesCard(result, source.open),
          result.proof && savingBar(body),
        ]
      : [screeningCard(result, question), outcomeCards(result, open)];
    clear();
    shown = turn;
    byId("welcome").hidden = true;
    fill(byId("outcome"), cards);
    fill(byId("facts"), factsList(result.facts, actions)).hidden = result.facts.length === 0;
    const leading = result.proof ? leadingCitation(result.proof) : result.citations?.[0];
    source.preview(result.questions[0]?.citation ?? leading);
    const headline = byId("outcome").querySelector("h2");
    (byId("follow-up-question") ?? headline).focus();
    if (question) announce(headline.textContent);
  }

  function clear() {
    shown = null;
    fill(byId("outcome"));
    failure.textContent = "";
    byId("facts").hidden = true;
    byId("welcome").hidden = false;
  }

  function startAfresh() {
    latest++;
    byId("ask").ariaBusy = null;
    clear();
    source.preview(null);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    // Earlier answers would outrank the new story, and may be another person's.
    startAfresh();
    const question = byId("question").value.trim();
    const asked = event.submitter?.id === "screen" ? null : { question };
    attempt(failure, () => take({ situation: situationInForm(), asked, title: question }));
  };
  form.onreset = () => {
    startAfresh();
    byId("question").focus();
  };
  byId("question").onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  return async () => {
    // The rules may have been edited or approved since this view was last shown.
    const turn = shown;
    startAfresh();
    await Promise.all([listDocuments(), turn && attempt(failure, () => take(turn))]);
  };
}

function factActions(turn, take) {
  const { facts } = turn.situation;
  const without = (fact) => Object.fromEntries(Object.entries(facts).filter(([id]) => id !== fact));
  const knowing = (facts) => take({ ...turn, situation: { ...turn.situation, facts } });
  return {
    // Where two keys name one fact the later wins, so a correction goes last.
    answer: (fact, value) => knowing({ ...without(fact), [fact]: value }),
    takeBack: (fact) => knowing(without(fact)),
    wasAnswered: (fact) => Object.hasOwn(facts, fact),
  };
}

function situationInForm() {
  const only = byId("only").value;
  return {
    scenario: byId("story").value,
    facts: {},
    as_of: byId("as-of").value || undefined,
    documents: only ? [only] : undefined,
  };
}

async function listDocuments() {
  const documents = await get("documents");
  const chosen = byId("only").value;
  fill(
    byId("only"),
    el("option", { value: "" }, "Every document"),
    documents.map(({ name }) => el("option", { value: name, selected: name === chosen }, name)),
  );
  byId("no-documents").hidden = documents.length > 0;
}
