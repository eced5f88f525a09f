/** One page of a sheet. Only that page is in the document, so a text of any length is as quick as a short one. */

import { fill, h } from "../dom.js";
import { say } from "../language.js";
import { call } from "../server.js";
import { cellsOf } from "./sheet.js";

/** @typedef {import("./sheet.js").Span} Span */
/** @typedef {import("./sheet.js").Slot} Slot */

/** In vertical text these stand upright. @type {Record<string, string>} */
const UPRIGHT = {
  ",": "，",
  "?": "？",
  "!": "！",
  ":": "：",
  ";": "；",
  "·": "・",
  "“": "「",
  "”": "」",
  "‘": "『",
  "’": "』",
};

export class Leaf {
  element = h("div", { class: "leaf", lang: "ko", tabindex: 0, role: "region", "data-first": true });
  vertical = false;
  ruby = false;
  /** The Hangul for each of the source's Hanja, by position. @type {Map<number, string>} */
  readings = new Map();
  /** @type {WeakMap<Element, Span | Slot>} */
  #pieces = new WeakMap();

  /** @param {import("./sheet.js").Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    this.element.ariaLabel = say("The text", "본문");
  }

  /** @param {string} text */
  shown(text) {
    const shaped = text.replace(/[\ue000-\uf8ff\r]/g, (each) =>
      each === "\r" ? "" : (this.sheet.draft.shapes[each] ?? each),
    );
    return this.vertical ? shaped.replace(/[,?!:;·“”‘’]/g, (mark) => UPRIGHT[mark]) : shaped;
  }

  /** @param {number} page @param {Span} cursor */
  draw(page, cursor) {
    const { sheet } = this;
    const [first, after] = this.#cells(page);
    const [from, to] = cellsOf(cursor);
    /** @param {number} cell */
    const isCurrent = (cell) => cell >= from && cell < to;
    /** @param {number} cell A character that needs no element of its own. */
    const isPlain = (cell) =>
      !sheet.slotIn(cell) && sheet.characters[cell >> 1] !== "\n" && !(this.ruby && this.readings.has(cell >> 1));
    /** @type {HTMLElement[][]} */
    const lines = [[]];
    for (let cell = first; cell < after; cell++) {
      const [line, slot, start, current] = [lines[lines.length - 1], sheet.slotIn(cell), cell >> 1, isCurrent(cell)];
      if (slot) {
        if (cellsOf(slot)[0] === cell) line.push(this.#slot(slot, cell < to && cellsOf(slot)[1] > from));
      } else if (cell % 2 === 0) {
        if (current && to - from === 1) line.push(this.#piece({ start, end: start }, "current empty", ""));
      } else if (sheet.characters[start] === "\n") {
        lines.push([]);
      } else {
        /** @param {number} next */
        const goesOn = (next) =>
          !sheet.slotIn(next - 1) && isCurrent(next - 1) === current && isCurrent(next) === current;
        const plain = isPlain(cell);
        while (plain && cell + 2 < after && isPlain(cell + 2) && goesOn(cell + 2)) cell += 2;
        const span = { start, end: (cell >> 1) + 1 };
        const reading = this.ruby ? this.readings.get(start) : "";
        line.push(this.#piece(span, current ? "current" : "", this.shown(sheet.source(span)), reading));
      }
    }
    if (!lines[lines.length - 1].length) lines.pop();
    let number = 1;
    for (let at = 0; at < first >> 1; at++) if (sheet.characters[at] === "\n") number++;
    this.element.classList.toggle("vertical", this.vertical);
    this.element.classList.toggle("ruby", this.ruby);
    fill(
      this.element,
      lines.map((pieces, n) => h("p", { "data-line": number + n }, pieces)),
    );
  }

  /** Ask how a page's Hanja are read. The page goes with its marks, which show where words begin. @param {number} page */
  async read(page) {
    const { sheet } = this;
    const [first, after] = this.#cells(page);
    const [parts, positions] = [/** @type {string[]} */ ([]), /** @type {number[]} */ ([])];
    for (let cell = first; cell < after; cell++) {
      const part = sheet.result(cell, cell + 1);
      parts.push(part);
      positions.push(...Array.from(part, () => (sheet.slotIn(cell) ? -1 : cell >> 1)));
    }
    /** @type {{edits: Slot[]}} */
    const { edits } = await call("POST", "hangul", { text: parts.join("") });
    for (const { start, end, replacement } of edits) {
      const places = positions.slice(start, end).filter((at) => at < 0 || !sheet.joins(at));
      Array.from(replacement).forEach((syllable, n) => this.readings.set(places[n], syllable));
    }
  }

  /** The slot that was clicked. @param {EventTarget | null} target */
  slotOf(target) {
    const piece = target instanceof Element && target.closest(".slot");
    return piece ? this.#pieces.get(piece) : undefined;
  }

  /**
   * The position in the source of one end of a selection, whose `offset` counts UTF-16 units of what is shown.
   * @param {Node | null} node @param {number} offset
   */
  position(node, offset) {
    const element = node instanceof Text ? node.parentElement?.closest("p > *") : undefined;
    const piece = element && this.#pieces.get(element);
    if (!piece) return undefined;
    if ("origin" in piece) return offset ? piece.end : piece.start;
    let position = piece.start;
    for (; offset > 0 && position < piece.end; position++) offset -= this.shown(this.sheet.characters[position]).length;
    return position;
  }

  /** @param {number} page */
  #cells(page) {
    return [this.sheet.pages[page], this.sheet.pages[page + 1] ?? this.sheet.owners.length];
  }

  /** @param {Slot} slot @param {boolean} current */
  #slot(slot, current) {
    const [source, { replacement }] = [this.sheet.source(slot), slot];
    const kinds = [
      "slot",
      slot.origin,
      this.sheet.isDoubtful(slot) && "doubtful",
      current && "current",
      !replacement && "empty",
    ];
    const reading = this.ruby && !this.sheet.draft.marks && source !== replacement ? source : "";
    const text = this.shown(this.vertical ? replacement.trim().replace(" ", "") : replacement);
    return this.#piece(slot, kinds.filter(Boolean).join(" "), text, reading);
  }

  /** @param {Span} span @param {string} kinds @param {string} text @param {string} [reading] */
  #piece(span, kinds, text, reading) {
    const element = document.createElement(reading ? "ruby" : "span");
    element.className = kinds;
    element.textContent = text;
    if (reading) element.append(h("rt", {}, reading));
    this.#pieces.set(element, span);
    return element;
  }
}
