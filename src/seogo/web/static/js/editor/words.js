/** The editor's places in mixed script: the machine's words, and the runs of writing between them. */

import { call } from "../server.js";
import { cellsOf } from "./sheet.js";

/** @typedef {import("./sheet.js").Span} Span */

/**
 * @param {import("./sheet.js").Sheet} sheet
 * @param {boolean} toHanja
 * @returns {import("./editor.js").Places}
 */
export function words(sheet, toHanja) {
  const { characters } = sheet;
  const script = toHanja ? /[\p{Script=Hangul}\p{M}]/u : /[\p{Script=Han}\p{M}]/u;
  /** @param {number} at */
  const isFree = (at) => script.test(characters[at] ?? "") && !sheet.slotIn(2 * at + 1);
  /** @param {number} at */
  const isWord = (at) => isFree(at) || Boolean(sheet.slotIn(2 * at + 1));

  /** The word at a character, or else the nearest in a direction. @param {number} at @param {number} direction */
  function nearest(at, direction) {
    while (at >= 0 && at < characters.length && !isWord(at)) at += direction;
    if (!isWord(at)) return undefined;
    let [start, end] = [at, at];
    while (isFree(end)) end++;
    while (end > at && isFree(start - 1)) start--;
    return sheet.slotIn(2 * at + 1) ?? { start, end };
  }

  /** @param {number} position */
  function at(position) {
    const word = isWord(position) ? nearest(position, 1) : (nearest(position - 1, -1) ?? nearest(position, 1));
    return word ?? { start: 0, end: 0 };
  }

  /** @param {Span} span */
  function isUnclaimed(span) {
    const [first, after] = cellsOf(span);
    return sheet.owners.subarray(first, after).every((owner) => owner < 0);
  }

  return {
    dictionary: "hanja",
    at,
    between(start, end) {
      while (sheet.joins(start)) start--;
      while (sheet.joins(end)) end++;
      const span = { start, end };
      return end > start && !/[\r\n]/.test(sheet.source(span)) ? span : at(start);
    },
    beside: (span, direction) => nearest(direction > 0 ? span.end : span.start - 1, direction) ?? span,
    cleared: (span) => sheet.source(span),
    name: (value) => value,
    palette: () => [],
    async more(span) {
      const word = sheet.source(span);
      if (!toHanja || !word || word.length > 100) return [];
      /** @type {{replacement: string, gloss: string}[]} */
      const found = await call("GET", `candidates?${new URLSearchParams({ word })}`);
      return found.map(({ replacement, gloss }) => [replacement, 0, gloss]);
    },
    /** 經濟가 for 경제가 is a choice about 경제 alone. */
    narrowed(span, value) {
      const kept = Array.from(value);
      let { start, end } = span;
      if (value === sheet.source(span) || sheet.slotAt(span)?.replacement === value) return [span, value];
      for (; end > start + 1 && kept.length > 1 && kept.at(-1) === characters[end - 1]; end--) kept.pop();
      return [{ start, end }, kept.join("")];
    },
    /** Where the machine saw no word, only one of two syllables or more counts, and only at a word's start. */
    alike(span) {
      const label = sheet.source(span);
      const isLong = Array.from(label.normalize("NFC")).length > 1;
      /** @param {Span} other */
      const startsWord = ({ start, end }) => !script.test(characters[start - 1] ?? "") && !sheet.joins(end);
      const spans = sheet
        .find(label)
        .map((start) => ({ start, end: start + span.end - span.start }))
        .filter((other) => sheet.slotAt(other) || (isLong && startsWord(other) && isUnclaimed(other)));
      return [{ label, spans }];
    },
    term: (span) => sheet.source(span),
  };
}
