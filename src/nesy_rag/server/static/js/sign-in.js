// Asking for a token, where the server wants one.

import { get, useToken } from "./api.js";
import { attempt, byId } from "./dom.js";

/** Resolves to the server's description of itself and of our rights. */
export async function signIn() {
  try {
    return await get("about");
  } catch (error) {
    if (error.status !== 401) throw error;
  }
  const form = byId("sign-in");
  form.hidden = false;
  byId("token").focus();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      attempt(byId("token-failure"), async () => {
        useToken(byId("token").value.trim());
        resolve(await get("about"));
        form.reset();
        form.hidden = true;
      });
    };
  });
}

export function signOut() {
  useToken("");
  location.reload();
}
