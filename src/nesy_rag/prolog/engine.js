// Runs before SWI-Prolog's loader, which takes a bare V8 for a browser once these exist.
Object.assign(globalThis, {
  window: globalThis,
  self: globalThis,
  location: { href: "", pathname: "" },
  performance: { now: () => Date.now() },
  crypto: { getRandomValues: (view) => view.map(() => Math.random() * 256) },
});

// The caller fills these with the program and with the packed files of its library.
const binaries = {};

// Defines serve(request), which calls nesy_service:serve/2, and resolves when it is ready.
async function start(files, stackBytes) {
  const complaints = [];
  const complain = (line) => complaints.push(line);
  const swipl = await SWIPL({
    arguments: ["-q", "--no-packs", "--no-tty", "-f", "none", `--stack-limit=${stackBytes}`],
    instantiateWasm: (imports, done) =>
      done(new WebAssembly.Instance(new WebAssembly.Module(binaries.wasm), imports)),
    getPreloadedPackage: () => binaries.data,
    print: complain,
    printErr: complain,
  });
  const { prolog } = swipl;
  swipl.FS.mkdir("/nesy");
  for (const [name, text] of Object.entries(files)) swipl.FS.writeFile(`/nesy/${name}`, text);
  prolog.call("assertz(user:file_search_path(nesy_rag, '/nesy'))");
  // Every question needs these, so they load now. The checker waits for its first use.
  prolog.call("load_files([nesy_rag(service), nesy_rag(queries), nesy_rag(interpreter)])");

  const [name, module] = ["serve", "nesy_service"].map((text) => swipl.stringToNewUTF8(text));
  const predicate = swipl._PL_predicate(name, 2, module);
  const [length, address] = [swipl._malloc(4), swipl._malloc(4)];
  const asUtf8 = prolog.CVT_STRING | prolog.REP_UTF8 | prolog.BUF_MALLOC;
  const quietly = prolog.PL_Q_NODEBUG | prolog.PL_Q_CATCH_EXCEPTION;

  // Straight through the C interface: prolog.query() would parse a goal and build a dict each time.
  globalThis.serve = (request) => {
    const frame = swipl._PL_open_foreign_frame();
    const terms = swipl._PL_new_term_refs(2);
    const input = swipl.stringToNewUTF8(request);
    swipl._PL_put_chars(terms, prolog.PL_STRING | prolog.REP_UTF8, -1, input);
    swipl._free(input);
    const served =
      swipl._PL_call_predicate(0, quietly, predicate, terms) &&
      swipl._PL_get_nchars(terms + 1, length, address, asUtf8);
    if (!served || complaints.length) throw new Error(complaints.join(" ") || "no reply");
    const output = swipl.getValue(address, "*");
    const reply = swipl.UTF8ToString(output, swipl.getValue(length, "i32"), /* keep NULs */ true);
    swipl._free(output);
    swipl._PL_discard_foreign_frame(frame);
    return reply;
  };
}
