// The API counts code points, and JavaScript counts UTF-16 units: an emoji is one there, two here.

export class Offsets {
  /** The code point offset of each character that takes two units. */
  #wide;

  constructor(text) {
    this.text = text;
    this.#wide = Array.from(text.matchAll(/[\u{10000}-\u{10FFFF}]/gu), ({ index }, n) => index - n);
  }

  unitAt(point) {
    let [low, high] = [0, this.#wide.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#wide[middle] < point) low = middle + 1;
      else high = middle;
    }
    return point + low;
  }

  slice(start, end) {
    return this.text.slice(this.unitAt(start), this.unitAt(end));
  }
}
