/** The editor's places in punctuation: the gaps between characters, each with its marks. */

import { say } from "../language.js";

/** @typedef {import("./sheet.js").Span} Span */

/** The mark that each key types. @type {Record<string, string>} */
const KEYS = {
  ",": ",",
  ".": "。",
  "/": "·",
  "?": "?",
  "!": "!",
  ":": ":",
  ";": ";",
  "<": "《",
  ">": "》",
  "[": "“",
  "]": "”",
};
const STOP = /[^\s《》〈〉『』「」“”‘’"']/gu;
const OPENING = /[《〈『「“‘]/;

/**
 * A stop replaces the gap's stop. A bracket or a quote is added, or taken away if it is there.
 * @param {string} marks @param {string} mark @param {boolean} lineEnds
 */
export function withMark(marks, mark, lineEnds) {
  const bare = marks.replace(/\s/g, "");
  const isStop = Boolean(mark.match(STOP));
  const all = isStop ? bare.replace(STOP, "") + mark : bare.includes(mark) ? bare.replace(mark, "") : bare + mark;
  const order = /[。?!]/.test(all)
    ? ["》〉』", "", "”’」", "“‘「", "《〈『"]
    : ["》〉』", "”’」", "", "“‘「", "《〈『"];
  /** @param {string} each */
  const rank = (each) => order.findIndex((kind) => (each.match(STOP) ? !kind : kind.includes(each)));
  const sorted = [...all].sort((a, b) => rank(a) - rank(b));
  const spaced = /[,;:?!]/.test(all) && !lineEnds && !/[?!][”’」]/.test(sorted.join(""));
  const closing = sorted.filter((each) => !OPENING.test(each)).join("");
  return closing + (spaced ? " " : "") + sorted.filter((each) => OPENING.test(each)).join("");
}

/** @param {import("./sheet.js").Sheet} sheet @returns {import("./editor.js").Places} */
export function gaps(sheet) {
  const { characters } = sheet;
  const marks = new Set(sheet.draft.marks);
  /** @param {number} at */
  const isWriting = (at) => Boolean(characters[at]?.trim()) && !marks.has(characters[at]);
  /** @param {Span} span */
  const lineEnds = ({ end }) => !/[^\r\n]/.test(characters[end] ?? "");

  /** @param {number} position @returns {Span} */
  function at(position) {
    let start = Math.max(0, Math.min(position, characters.length));
    while (sheet.joins(start)) start++;
    const slot = sheet.slotIn(2 * start) ?? sheet.slotIn(2 * start + 1);
    if (slot) return slot;
    let end = start;
    while (marks.has(characters[start - 1])) start--;
    while (marks.has(characters[end])) end++;
    return { start, end };
  }

  /** The two characters before a gap, and the one after it. @param {Span} span */
  function around({ start, end }) {
    const size = isWriting(start - 1) ? (isWriting(start - 2) ? 2 : 1) : 0;
    return [sheet.source({ start: start - size, end: start }), isWriting(end) ? characters[end] : ""];
  }

  /** The spaces of a gap that came with no marks are the text's own. @param {Span} span */
  const cleared = (span) => (sheet.source(span).trim() ? "" : sheet.source(span));

  /** @param {Span} span @param {string} mark */
  function marked(span, mark) {
    const value = withMark(sheet.value(span), mark, lineEnds(span) || Boolean(cleared(span)));
    return value.replace(/[《〈『「“‘]*$/, (opening) => cleared(span) + opening);
  }

  return {
    dictionary: "punctuation",
    at,
    cleared,
    between: (_, end) => at(end),
    beside(span, direction) {
      let position = direction > 0 ? span.end + 1 : span.start - 1;
      while (direction < 0 && sheet.joins(position)) position--;
      return at(position);
    },
    name: (value) => value.trim() || say("no mark", "부호 없음"),
    palette: (span) => Object.entries(KEYS).map(([key, mark]) => ({ key, mark, value: marked(span, mark) })),
    more: async () => [],
    narrowed: (span, value) => [span, value],
    alike(span) {
      const [before, after] = around(span);
      if (!before || !after) return [];
      const following = sheet.find(before).map((start) => at(start + Array.from(before).length));
      const inner = following.filter((gap) => around(gap)[0] === before && isWriting(gap.end));
      return [
        { label: `${before}|${after}`, spans: inner.filter((gap) => characters[gap.end] === after) },
        { label: `${before}|…`, spans: inner },
      ];
    },
    term: (span) => (around(span).every(Boolean) ? around(span).join("|") : ""),
  };
}
