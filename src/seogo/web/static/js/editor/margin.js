/** The margin beside the text: the current place, and all that can be done there. */

import { button, h, isComposing, key } from "../dom.js";
import { count, percent, say } from "../language.js";

/**
 * @typedef {object} Place
 * @property {[before: string, here: string, after: string]} context
 * @property {string} value
 * @property {string} status
 * @property {(import("./sheet.js").Choice)[]} choices
 * @property {{key: string, mark: string, value: string}[]} palette
 * @property {import("./editor.js").Likeness[]} alike
 * @property {string} clearing What Delete would do, or "".
 * @property {boolean} canEnter Whether it can go into the dictionary.
 *
 * @typedef {object} Actions
 * @property {(value: string) => string} name
 * @property {(value: string) => void} choose
 * @property {() => void} clear
 * @property {() => void} accept
 * @property {(likeness: import("./editor.js").Likeness) => void} spread
 * @property {() => unknown} enter
 * @property {() => void} leave Give the focus back to the text.
 */

/** 멀 유, 한가할 유 · 오랠 구 becomes 멀·한가할 유 / 오랠 구. @param {string} gloss */
function brief(gloss) {
  return gloss.replaceAll(" · ", " / ").replace(/ \S, /g, "·");
}

/** @param {Place} place @param {Actions} actions */
export function choiceButtons({ choices, value }, actions) {
  return choices.map(([replacement, probability, gloss], number) =>
    button(
      [
        number < 9 ? key(String(number + 1)) : h("span"),
        h("span", { class: replacement.trim() ? "form" : "note" }, actions.name(replacement)),
        h("span", { class: "gloss", lang: "ko" }, brief(gloss)),
        h("span", { class: "odds" }, probability ? percent(probability) : ""),
      ],
      () => actions.choose(replacement),
      { "aria-pressed": String(replacement === value), style: `--share: ${probability * 100}%` },
    ),
  );
}

/** @param {Place} place @param {Actions} actions @param {HTMLElement} choices */
export function marginFor(place, actions, choices) {
  const [before, here, after] = place.context;
  const label = say("Type your own", "직접 입력");
  const field = h("input", { value: place.value, lang: "ko", spellcheck: "false", autocomplete: "off" });
  field.addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    if (event.key === "Enter") actions.choose(field.value);
    if (event.key === "Escape") actions.leave();
  });
  const palette = place.palette.map(({ key: name, mark, value }) =>
    button([h("span", {}, mark), key(name)], () => actions.choose(value)),
  );
  const spreads = place.alike.map((likeness, number) => {
    const size = count(likeness.spans.length);
    const words = say(`Apply to ${size} more like ${likeness.label}`, `${likeness.label} ${size}곳에 똑같이 적용`);
    return button([words, key(number ? "⇧A" : "A")], () => actions.spread(likeness));
  });
  return [
    h("p", { class: "context", lang: "ko" }, h("span", {}, before), h("mark", {}, here), h("span", {}, after)),
    h("p", { class: "note status" }, place.status),
    choices,
    palette.length > 0 && h("div", { class: "palette", role: "group", "aria-label": say("Marks", "부호") }, palette),
    h("label", { class: "own" }, h("span", {}, label), field, key("E")),
    h(
      "div",
      { class: "deeds" },
      button([say("Accept and go on", "확정하고 다음으로"), key("Enter")], actions.accept),
      Boolean(place.clearing) && button([place.clearing, key("Delete")], actions.clear),
      ...spreads,
      place.canEnter && button([say("Add to my dictionary", "개인 사전에 넣기"), key("D")], actions.enter),
    ),
  ];
}

/** @param {import("./sheet.js").Slot | undefined} slot @param {import("./sheet.js").Sheet} sheet */
export function statusOf(slot, sheet) {
  if (!slot) return say("As in the source", "원문 그대로");
  if (slot.origin === "person") return say("Your decision", "직접 정함");
  if (slot.origin === "dictionary") return say("From your dictionary", "개인 사전에 따름");
  if (!sheet.draft.marks && sheet.isDoubtful(slot) && slot.replacement === sheet.source(slot)) {
    return say("Left as it is: no candidate is sure enough", "확실한 후보가 없어 그대로 두었습니다");
  }
  const sure = percent(slot.confidence);
  return sheet.isDoubtful(slot)
    ? say(`Doubtful: ${sure} sure`, `의심스러움: 확신도 ${sure}`)
    : say(`${sure} sure`, `확신도 ${sure}`);
}

/** @param {boolean} punctuating */
export function keyList(punctuating) {
  const rows = [
    ["N / P", say("Next or previous doubt", "다음·이전 의심스러운 곳")],
    ["← →", punctuating ? say("Gap by gap", "한 글자씩 이동") : say("Word by word", "한 낱말씩 이동")],
    ["↑ ↓", say("Edit by edit", "고친 곳마다 이동")],
    ...(punctuating ? [] : [["⇧ ← →", say("Shorter or longer word", "낱말 범위 줄이기·늘리기")]]),
    ["PgUp PgDn", say("Turn the page", "쪽 넘기기")],
    ["Ctrl+Z", say("Undo", "실행 취소")],
  ];
  const items = rows.flatMap(([keys, meaning]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, meaning)]);
  return h("details", { class: "keys" }, h("summary", {}, say("More keys", "단축키 더 보기")), h("dl", {}, items));
}

export function legend() {
  return h(
    "p",
    { class: "legend" },
    h("span", { class: "slot model" }, say("Seogo's", "초안")),
    h("span", { class: "slot model doubtful" }, say("doubtful", "의심스러움")),
    h("span", { class: "slot person" }, say("yours", "직접 정함")),
  );
}
