// Small pieces of wording.

export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A name of the rules, such as `full_time`, as a label. */
export const labelOf = (name) => capitalised(name.replaceAll("_", " "));

export const quoted = (text) => `“${text.trim().replace(/\s+/g, " ")}”`;

export const fileOf = (name) => name.split("/").at(-1);

export const placeOf = ({ document, page }) => fileOf(document) + (page ? `, page ${page}` : "");
