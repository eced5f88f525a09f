/** The editor that punctuation and Hanja share. They differ only in their `Places`. */

import { button, fill, h, isTaken, key } from "../dom.js";
import { frame, remembered, showPager, trainingOffer } from "../frame.js";
import { count, say } from "../language.js";
import { showNotice, speak } from "../notices.js";
import { call } from "../server.js";
import { gaps } from "./gaps.js";
import { Leaf } from "./leaf.js";
import { choiceButtons, keyList, legend, marginFor, statusOf } from "./margin.js";
import { Sheet, cellsOf, keyOf, spanOf } from "./sheet.js";
import { words } from "./words.js";

/** @typedef {import("./sheet.js").Span} Span */
/** @typedef {{label: string, spans: Span[]}} Likeness */
/**
 * @typedef {object} Places
 * @property {string} dictionary
 * @property {(position: number) => Span} at
 * @property {(start: number, end: number) => Span} between The place for a selection.
 * @property {(span: Span, direction: number) => Span} beside
 * @property {(span: Span) => string} cleared What Delete leaves.
 * @property {(value: string) => string} name
 * @property {(span: Span) => import("./margin.js").Place["palette"]} palette
 * @property {(span: Span) => Promise<import("./sheet.js").Choice[]>} more Choices beyond the machine's.
 * @property {(span: Span, value: string) => [Span, string]} narrowed
 * @property {(span: Span) => Likeness[]} alike From the strictest likeness to the loosest.
 * @property {(span: Span) => string} term What the dictionary calls the place, or "".
 */

const CONTEXT = 12;

/** @param {import("../frame.js").Work<import("./sheet.js").Draft>} work @param {import("../steps.js").Steps} steps */
export function editorScreen(work, steps) {
  const punctuating = work.job === "punctuation";
  const sheet = new Sheet(work.draft, steps.done.flat());
  const places = punctuating ? gaps(sheet) : words(sheet, work.job === "hanja");
  const leaf = new Leaf(sheet);
  const first = sheet.doubts()[0] ?? sheet.drafted[0] ?? places.at(0);
  const view = remembered(work.id, { cursor: keyOf(first), ruby: false, vertical: false });
  const [margin, tally, pager] = [h("div"), h("p", { class: "tally" }), h("div", { class: "pager" })];
  const choices = h("div", { class: "choices", role: "group", "aria-label": say("Candidates", "후보") });
  const cursor = () => spanOf(view.cursor);
  const readPages = new Set();
  let place = describe(cursor());

  /** @type {import("./margin.js").Actions} */
  const actions = {
    name: places.name,
    leave: () => leaf.element.focus({ preventScroll: true }),
    choose(value) {
      const [span, written] = places.narrowed(cursor(), value);
      view.cursor = keyOf(span);
      steps.add([[view.cursor, written]]);
      actions.leave();
    },
    clear: () => actions.choose(places.cleared(cursor())),
    accept() {
      const slot = sheet.slotAt(cursor());
      view.cursor = keyOf(following(sheet.doubts(), 1) ?? cursor());
      if (slot && slot.origin !== "person") steps.add([[keyOf(slot), slot.replacement]]);
      else draw();
      actions.leave();
    },
    spread({ spans }) {
      const { value } = place;
      steps.add([cursor(), ...spans].map((span) => [keyOf(span), value]));
      showNotice(say(`Applied to ${count(spans.length)} more.`, `${count(spans.length)}곳에 더 적용했습니다.`));
      actions.leave();
    },
    async enter() {
      const pair = [places.term(cursor()), place.value];
      const [term, value] = work.job === "hangul" && pair[0] !== pair[1] ? pair.reverse() : pair;
      await call("POST", `dictionaries/${places.dictionary}`, { term, value });
      const entry = `${term} → ${places.name(value)}`;
      showNotice(say(`Added to your dictionary: ${entry}`, `개인 사전에 넣었습니다: ${entry}`));
    },
  };

  /** @param {Span} span @returns {import("./margin.js").Place} */
  function describe(span) {
    const [slot, value, [from, to]] = [sheet.slotAt(span), sheet.value(span), cellsOf(span)];
    /** The person's own decisions elsewhere stand. @param {Span} other */
    const isOpen = (other) => other.start !== span.start && sheet.slotAt(other)?.origin !== "person";
    const alike = places.alike(span).map(({ label, spans }) => ({ label, spans: spans.filter(isOpen) }));
    const before = sheet.result(from - 2 * CONTEXT, from).replace(/.*\n/s, "");
    const after = sheet.result(to, to + 2 * CONTEXT).replace(/\n.*/s, "");
    return {
      context: [leaf.shown(before), leaf.shown(value.trim()), leaf.shown(after)],
      value,
      status: statusOf(slot, sheet),
      choices: merged(sheet.choicesAt(span), [
        [value, 0, ""],
        [places.cleared(span), 0, ""],
      ]),
      palette: places.palette(span),
      alike: alike.filter(({ spans }, n) => spans.length > (alike[n - 1]?.spans.length ?? 0)),
      clearing:
        value === places.cleared(span)
          ? ""
          : punctuating
            ? say("Remove the marks", "부호 지우기")
            : say("Leave as in the source", "원문대로 두기"),
      canEnter: Boolean(places.term(span)),
    };
  }

  function draw() {
    const [span, left] = [cursor(), sheet.doubts().length];
    const page = sheet.pageOf(span);
    Object.assign(leaf, { ruby: view.ruby, vertical: view.vertical });
    leaf.draw(page, span);
    const drawn = (place = describe(span));
    fill(choices, choiceButtons(place, actions));
    fill(margin, ...marginFor(place, actions, choices));
    fill(
      tally,
      left ? [h("b", {}, count(left)), say(" in doubt", "곳 의심스러움")] : say("No doubts left", "모두 확정했습니다"),
    );
    showPager(pager, page, sheet.pages.length, turn);
    leaf.element.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    const offered = place.choices.map(([value, , gloss], n) => `${n + 1}: ${places.name(value)} ${gloss}`);
    speak([place.context[0], places.name(place.value), place.context[2], place.status, ...offered].join(". "));
    places.more(span).then(
      (more) => {
        if (drawn !== place || !more.length) return;
        place.choices = merged(place.choices, more);
        fill(choices, choiceButtons(place, actions));
      },
      () => {},
    );
    if (view.ruby && !readPages.has(page)) {
      readPages.add(page);
      leaf.read(page).then(draw);
    }
  }

  /** @param {Span | undefined} span */
  function move(span) {
    if (span) view.cursor = keyOf(span);
    draw();
  }

  /** @param {number} page */
  function turn(page) {
    if (!(page in sheet.pages)) return;
    const start = (sheet.pages[page] >> 1) + 1;
    const near = [places.at(start), places.beside(places.at(start), 1)];
    move(near.find((span) => sheet.pageOf(span) === page) ?? { start, end: start });
  }

  /** The next of some spans after the cursor or before it, round the end. @param {Span[]} spans @param {number} direction */
  function following(spans, direction) {
    const { start } = cursor();
    return direction > 0
      ? (spans.find((span) => span.start > start) ?? spans[0])
      : (spans.findLast((span) => span.start < start) ?? spans.at(-1));
  }

  /** @param {number} direction */
  function nextSlot(direction) {
    const [from, to] = cellsOf(cursor());
    let cell = direction > 0 ? to : from - 1;
    while (sheet.owners[cell] < 0) cell += direction;
    return sheet.slotIn(cell);
  }

  /** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  function shortcut(event) {
    const span = cursor();
    /** @param {number} direction */
    function along(direction) {
      if (!event.shiftKey || punctuating) return move(places.beside(span, direction));
      let end = span.end + direction;
      while (sheet.joins(end)) end += direction;
      move(end > span.start && end <= sheet.characters.length ? places.between(span.start, end) : span);
    }
    const [back, on, up, down] = view.vertical ? ["Up", "Down", "Right", "Left"] : ["Left", "Right", "Up", "Down"];
    const likeness = place.alike.at(event.shiftKey ? -1 : 0);
    // Letters go by the key's place, so that they also work on a Korean layout.
    /** @type {Record<string, () => unknown>} */
    const keys = {
      KeyN: () => move(following(sheet.doubts(), 1)),
      KeyP: () => move(following(sheet.doubts(), -1)),
      KeyA: () => likeness && actions.spread(likeness),
      KeyD: () => place.canEnter && actions.enter(),
      KeyE: () => margin.querySelector("input")?.select(),
      Enter: actions.accept,
      Delete: actions.clear,
      Backspace: actions.clear,
      PageUp: () => turn(sheet.pageOf(span) - 1),
      PageDown: () => turn(sheet.pageOf(span) + 1),
      [`Arrow${back}`]: () => along(-1),
      [`Arrow${on}`]: () => along(1),
      [`Arrow${up}`]: () => move(nextSlot(-1)),
      [`Arrow${down}`]: () => move(nextSlot(1)),
    };
    const value =
      place.palette.find((each) => each.key === event.key)?.value ?? place.choices[Number(event.key) - 1]?.[0];
    return value === undefined ? (keys[event.code] ?? keys[event.key]) : () => actions.choose(value);
  }

  /** @param {string} label @param {"ruby" | "vertical"} name */
  function toggle(label, name) {
    const flip = () => {
      view[name] = !view[name];
      control.ariaPressed = String(view[name]);
      draw();
    };
    const control = button(label, flip, { "aria-pressed": String(view[name]) });
    return control;
  }

  leaf.element.addEventListener("click", (event) => {
    const selection = getSelection();
    const anchor = selection && leaf.position(selection.anchorNode, selection.anchorOffset);
    const focus = selection && leaf.position(selection.focusNode, selection.focusOffset);
    if (typeof anchor !== "number" || typeof focus !== "number") return move(leaf.slotOf(event.target));
    if (anchor === focus) return move(leaf.slotOf(event.target) ?? places.at(focus));
    // In punctuation a selection is for copying, and drawing would clear it.
    if (!punctuating) move(places.between(Math.min(anchor, focus), Math.max(anchor, focus)));
  });
  steps.watchers.push(() => {
    sheet.apply(steps.done.flat());
    draw();
  });
  const next = button([say("Next doubt", "다음 의심"), key("N")], () => {
    move(following(sheet.doubts(), 1));
    actions.leave();
  });
  const tools = [toggle(say("Readings", "독음"), "ruby"), toggle(say("Vertical", "세로쓰기"), "vertical")];
  const aside = h(
    "aside",
    { class: "margin" },
    h("div", { class: "doubts" }, tally, next),
    margin,
    keyList(punctuating),
  );
  const screen = frame(
    work,
    steps,
    { offers: offersFor(punctuating), tools, revisit: ([[at]]) => move(spanOf(at)) },
    h("div", { class: "spread" }, h("div", {}, leaf.element, h("div", { class: "under" }, legend(), pager)), aside),
  );
  screen.addEventListener("keydown", (event) => {
    const action = !isTaken(event) && !event.ctrlKey && !event.metaKey && !event.altKey && shortcut(event);
    if (!action) return;
    event.preventDefault();
    actions.leave();
    action();
  });
  draw();
  return screen;
}

/** Each replacement once. A later listing may bring its gloss. @param {import("./sheet.js").Choice[][]} lists */
function merged(...lists) {
  /** @type {Map<string, import("./sheet.js").Choice>} */
  const found = new Map();
  for (const [value, probability, gloss] of lists.flat()) {
    const known = found.get(value);
    found.set(value, [value, known?.[1] ?? probability, known?.[2] || gloss]);
  }
  return [...found.values()];
}

/** @param {boolean} punctuating @returns {import("../frame.js").Offer[]} */
function offersFor(punctuating) {
  /** @type {import("../frame.js").Offer[]} */
  const both = [
    [say("With both, as 한글(漢字)", "한글(漢字)로 병기"), () => ({ style: "hangul-hanja" })],
    [say("With both, as 漢字(한글)", "漢字(한글)로 병기"), () => ({ style: "hanja-hangul" })],
  ];
  return [
    [say("In the file's own format", "원래 파일 형식으로"), () => ({})],
    ...(punctuating ? [] : both),
    [say("Plain text", "일반 텍스트"), () => ({ kind: "txt" })],
    trainingOffer(),
  ];
}
