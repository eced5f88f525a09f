/**
 * A text and the slots on it. Positions count code points, as the server's do, so the text is held as an array.
 *
 * Gap N is cell 2N and character N is cell 2N + 1, so that an insertion has a cell of its own. A change displaces
 * every slot that shares a cell with it. The server applies the same rule (`latest` in reviews/editing.py).
 */

/** @typedef {{start: number, end: number}} Span */
/** @typedef {[replacement: string, probability: number, gloss: string]} Choice */
/** @typedef {Span & {replacement: string, confidence: number, origin: string, choices: Choice[]}} Slot */
/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {[number, number, string, number, string, Choice[]][]} slots
 * @property {number} doubtful
 * @property {Record<string, string>} shapes What to show for characters that fonts lack.
 * @property {string} [marks]
 */

const PAGE = 1200;
const JOINS = /[\p{M}\u1160-\u11ff\ud7b0-\ud7fb]/u;

/** The first cell of a span, and the one after its last. @param {Span} span */
export function cellsOf({ start, end }) {
  return end > start ? [2 * start + 1, 2 * end] : [2 * start, 2 * start + 1];
}

/** @param {Span} span */
export function keyOf({ start, end }) {
  return `${start}:${end}`;
}

/** @param {string} key @returns {Span} */
export function spanOf(key) {
  const [start, end] = key.split(":").map(Number);
  return { start, end };
}

export class Sheet {
  /** @param {Draft} draft @param {import("../steps.js").Change[]} changes */
  constructor(draft, changes) {
    this.draft = draft;
    this.characters = Array.from(draft.text);
    /** @type {Slot[]} */
    this.drafted = draft.slots.map(([start, end, replacement, confidence, origin, choices]) => {
      return { start, end, replacement, confidence, origin, choices };
    });
    /** For each cell, its slot's place in `all`, or -1. */
    this.owners = new Int32Array(2 * this.characters.length + 1).fill(-1);
    this.drafted.forEach((slot, number) => this.owners.fill(number, ...cellsOf(slot)));
    this.draftOwners = this.owners.slice();
    this.all = this.drafted;
    /** The first cell of each page. */
    this.pages = this.#paginate();
    this.apply(changes);
  }

  /** Start again from the draft. @param {import("../steps.js").Change[]} changes */
  apply(changes) {
    this.owners.set(this.draftOwners);
    this.all = this.drafted.slice();
    for (const [key, replacement] of changes) {
      const span = spanOf(key);
      const [first, after] = cellsOf(span);
      for (let cell = first; cell < after; cell++) {
        const old = this.slotIn(cell);
        if (old) this.owners.fill(-1, ...cellsOf(old));
      }
      this.owners.fill(this.all.length, first, after);
      this.all.push({ ...span, replacement, confidence: 1, origin: "person", choices: [] });
    }
  }

  /** @param {number} cell @returns {Slot | undefined} */
  slotIn(cell) {
    return this.owners[cell] >= 0 ? this.all[this.owners[cell]] : undefined;
  }

  /** The slot with exactly this span. @param {Span} span */
  slotAt(span) {
    const slot = this.slotIn(cellsOf(span)[0]);
    return slot?.start === span.start && slot.end === span.end ? slot : undefined;
  }

  /** What the machine offered for this span. @param {Span} span */
  choicesAt(span) {
    const slot = this.drafted[this.draftOwners[cellsOf(span)[0]]];
    return slot?.start === span.start && slot.end === span.end ? slot.choices : [];
  }

  /** @param {Slot} slot */
  isDoubtful(slot) {
    return slot.confidence < this.draft.doubtful;
  }

  /** In the text's order. */
  doubts() {
    return this.drafted.filter((slot, number) => this.isDoubtful(slot) && this.owners[cellsOf(slot)[0]] === number);
  }

  /** @param {Span} span */
  source({ start, end }) {
    return this.characters.slice(Math.max(start, 0), end).join("");
  }

  /** What stands at a span now. @param {Span} span */
  value(span) {
    return this.result(...cellsOf(span));
  }

  /** The text as it now reads in some cells. A slot that they cut reads as its source. */
  result(first = 0, after = this.owners.length) {
    const parts = [];
    for (let cell = Math.max(first, 0); cell < Math.min(after, this.owners.length); cell++) {
      const slot = this.slotIn(cell);
      const [from, to] = slot ? cellsOf(slot) : [];
      if (slot && from >= first && to <= after) parts.push(from === cell ? slot.replacement : "");
      else if (cell % 2) parts.push(this.characters[cell >> 1]);
    }
    return parts.join("");
  }

  /** Whether a character belongs to the one before it, as the vowel of an old syllable does. @param {number} at */
  joins(at) {
    const character = this.characters[at] ?? "";
    return at > 0 && (JOINS.test(character) || (character === "\n" && this.characters[at - 1] === "\r"));
  }

  /** The positions at which the source has `words`. @param {string} words */
  find(words) {
    const wanted = Array.from(words);
    const found = [];
    for (let at = this.characters.indexOf(wanted[0]); at >= 0; at = this.characters.indexOf(wanted[0], at + 1)) {
      if (wanted.every((character, n) => this.characters[at + n] === character)) found.push(at);
    }
    return found;
  }

  /** @param {Span} span */
  pageOf(span) {
    const [cell] = cellsOf(span);
    return this.pages.findLastIndex((first) => first <= cell);
  }

  /** A page ends with a line if it can, and else with a sentence or a slot. */
  #paginate() {
    /** @type {((cell: number) => unknown)[]} */
    const endings = [
      (cell) => cell % 2 && this.characters[cell >> 1] === "\n",
      (cell) => /[。.] ?$/.test(this.slotIn(cell)?.replacement ?? (cell % 2 ? this.characters[cell >> 1] : "")),
      (cell) => this.slotIn(cell),
    ];
    const pages = [0];
    for (let first = 0; first + 2.5 * PAGE < this.owners.length; pages.push(first)) {
      const cells = Array.from({ length: PAGE }, (_, back) => first + 2 * PAGE - back);
      const last = endings.reduce((found, ends) => found || (cells.find(ends) ?? 0), 0) || cells[0];
      const slot = this.slotIn(last);
      first = slot ? cellsOf(slot)[1] : last + 1;
    }
    return pages;
  }
}
