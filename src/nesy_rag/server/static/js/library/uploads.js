// Taking files in, one after another, each with its progress.

import { linesOf, request } from "../api.js";
import { announce, byId, el, fill } from "../dom.js";
import { capitalised, counted } from "../words.js";

export function takeUploads(about, has, onAdded) {
  const picker = byId("files");
  const zone = byId("drop");
  let queue = Promise.resolve();

  function add(files) {
    byId("uploads").querySelectorAll("li:not(:has(progress))").forEach((finished) => finished.remove());
    for (const file of files) {
      if (has(file.name) && !confirm(`Replace ${file.name} with this version?`)) continue;
      const row = uploadRow(file.name);
      queue = queue
        .then(() => upload(file, about.file_bytes, row.progress))
        .then((report) => {
          row.finish(report);
          return onAdded(report.documents[0].document);
        })
        .catch(row.fail);
    }
  }

  picker.accept = about.suffixes.join(",");
  picker.onchange = () => {
    add([...picker.files]);
    picker.value = "";
  };
  // The whole window takes a drop, since the browser would otherwise leave the page for the file.
  for (const kind of ["dragover", "dragleave", "drop"]) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("ready", kind === "dragover");
      if (kind === "drop" && !byId("library").hidden) add([...event.dataTransfer.files]);
    });
  }
}

async function upload(file, limit, onProgress) {
  if (file.size > limit) throw new Error(`It is larger than the limit of ${counted(limit, "byte")}.`);
  onProgress(null);
  const response = await request("PUT", "document", {
    query: { document: file.name },
    body: file,
    headers: { Accept: "application/x-ndjson" },
  });
  for await (const line of linesOf(response)) {
    if ("error" in line) throw new Error(line.error);
    if (!("progress" in line)) return line;
    onProgress(line.progress);
  }
  throw new Error("The connection broke off. Add the file again.");
}

function uploadRow(name) {
  const bar = el("progress", { value: 0, "aria-label": `Adding ${name}` });
  const row = el("li");
  const show = (...content) => fill(row, el("b", {}, name), content);
  byId("uploads").append(show(bar));
  return {
    progress: (share) => (share === null ? bar.removeAttribute("value") : (bar.value = share)),
    finish({ documents: [{ status, chunks, claims }], warnings }) {
      const summary = `${capitalised(status)}: ${counted(chunks, "passage")}, ${counted(claims, "claim")}`;
      show(el("p.hint", {}, summary), warnings.map((warning) => el("p.notice", {}, warning)));
      announce(`${name}. ${summary}`);
    },
    fail: (error) => show(el("p.failure", { role: "alert" }, capitalised(error.message))),
  };
}
