// Just enough Markdown to read a policy in comfort. It yields places in the text, never new text,
// so that any range can be marked. Whatever it does not know is shown as it is written.

const HEADING = /^(#{1,6})\s+/;
const ITEM = /^(\s*)(?:[-*+•]|(\d+[.)]|\(?[a-z]{1,4}\)|\(\d+\)))\s+/i;
const TABLE_RULE = /^[\s|:]*-[\s|:-]*$/;
const BREAK = /^\s*-{3,}\s*$|^\s*$/;
const CELL = /(?:\\.|[^|\\])*\|?/g;
// The stars of bold text, the backslash of an escape, and all of a link but its words.
const MARKUP = /\*\*|\\(?=[*_#|[\]<>.)+-])|\[(?=[^[\]]*\]\([^()\s]*\))|\]\([^()\s]*\)/g;

/** The blocks of `text` between two UTF-16 offsets: heading, item, paragraph and table. */
export function blocksOf(text, from, to) {
  const blocks = [];
  let open = null;
  for (const { 0: line, index } of text.slice(from, to).matchAll(/[^\n]*\n?/g)) {
    const start = from + index;
    const block = BREAK.test(line) ? null : blockOf(line.trimEnd(), start);
    if (block?.kind === "table" && open?.kind === "table") open.rows.push(...block.rows);
    else if (block?.kind === "paragraph" && /item|paragraph/.test(open?.kind)) open.end = block.end;
    else if ((open = block)) blocks.push(block);
  }
  return blocks;
}

function blockOf(line, start) {
  const end = start + line.length;
  const heading = line.match(HEADING);
  if (heading) return { kind: "heading", level: heading[1].length, start: start + heading[0].length, end };
  const item = line.match(ITEM);
  if (item) {
    const depth = Math.min(Math.ceil(item[1].length / 3), 4);
    return { kind: "item", depth, label: item[2] ?? "•", start: start + item[0].length, end };
  }
  if (!line.trimStart().startsWith("|")) return { kind: "paragraph", start, end };
  return { kind: "table", rows: TABLE_RULE.test(line) ? [] : [cellsOf(line, start)] };
}

function cellsOf(line, start) {
  const cells = [...line.matchAll(CELL)].slice(1).filter(([cell]) => cell);
  return cells.map(({ 0: cell, index }) => ({
    start: start + index,
    end: start + index + cell.replace(/\|$/, "").length,
  }));
}

/** The stretches of a block that are words and not markup. */
export function runsOf(text, { start, end }) {
  const runs = [];
  let from = start;
  for (const { 0: markup, index } of text.slice(start, end).matchAll(MARKUP)) {
    runs.push({ start: from, end: start + index });
    from = start + index + markup.length;
  }
  return [...runs, { start: from, end }].filter((run) => run.start < run.end);
}

/** The words of a passage without its markup, on one line. */
export function wordsOf(text) {
  const words = (range) => runsOf(text, range).map(({ start, end }) => text.slice(start, end)).join("");
  const ranges = blocksOf(text, 0, text.length).flatMap((block) => block.rows?.flat() ?? block);
  return ranges.map(words).join(" · ");
}
