// Building the page. Strings only ever become text nodes, so no document or story can be markup.

export const byId = (id) => document.getElementById(id);

const isShown = (child) => child || child === 0;

/** Replaces an element's children. Arrays are flattened, and false, null and "" left out. */
export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity).filter(isShown)) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/** el("button.primary", { onclick, "aria-label": "…" }, "Save") */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = fill(document.createElement(tag), children);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

export const button = (style, label, onclick, properties = {}) =>
  el(`button${style}`, { type: "button", onclick, ...properties }, label);

/** Words for a screen reader alone. */
export const unseen = (text) => el("span.unseen", {}, text);

export function announce(text) {
  byId("announcer").textContent = text;
}

/** Where `attempt` says what went wrong. It takes no room while empty. */
export const failureLine = () => el("p.failure", { role: "alert" });

export async function attempt(line, action) {
  line.textContent = "";
  try {
    await action();
  } catch (error) {
    line.textContent = error.message;
  }
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
