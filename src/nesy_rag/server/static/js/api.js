// The HTTP API. Addresses are relative, so the page also works under a proxy's prefix.

export class ApiError extends Error {
  constructor(status, failure) {
    super(failure.error);
    this.status = status;
    this.diagnostics = failure.diagnostics ?? [];
  }
}

export const useToken = (token) => sessionStorage.setItem("token", token);

export async function request(method, path, { query = {}, body, headers } = {}) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, {
    method,
    body,
    headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
  }).catch(() => {
    throw new ApiError(0, { error: "The server cannot be reached. Try again." });
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new ApiError(response.status, { error: `The server said ${response.status}.`, ...failure });
}

export const get = async (path, query) => (await request("GET", path, { query })).json();

export const send = (method, path, value, query) =>
  request(method, path, {
    query,
    body: JSON.stringify(value),
    headers: { "Content-Type": "application/json" },
  });

export const post = async (path, value) => (await send("POST", path, value)).json();

/** The values of a JSON Lines response, each as it arrives. */
export async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
