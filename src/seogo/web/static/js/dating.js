/** The review of dates: the distribution, the evidence in the text, and the scholar's own verdict. */

import { button, figure, fill, h, select, table } from "./dom.js";
import { addingFiles, frame, remembered, showPager, trainingOffer } from "./frame.js";
import { count, language, say } from "./language.js";
import { clearError, speak } from "./notices.js";
import { call } from "./server.js";

/**
 * @typedef {{form: string, pull: number, spans: [number, number][]}} Spelling
 * @typedef {{reason: string | null, note: string | null}} Remarks
 * @typedef {object} Result
 * @property {string} text
 * @property {number | null} year
 * @property {[number, number] | null} interval
 * @property {Spelling[]} earlier
 * @property {Spelling[]} later
 * @property {{title: string, year: number, similarity: number}[]} nearest
 * @typedef {{name: string, dating: Result & Remarks, korean: Remarks, shapes: Record<string, string>}} Dated
 * @typedef {Record<string, string>} Charts
 */

const PAGE = 1500;

/** @param {import("./frame.js").Work<{documents: Dated[]}>} work @param {import("./steps.js").Steps} steps */
export function datingScreen(work, steps) {
  const { documents } = work.draft;
  const view = remembered(work.id, { row: 0 });
  const [timeline, body] = [h("div", { class: "timeline", tabindex: documents.length > 1 && 0 }), h("div")];
  const verdict = h("input", { placeholder: "1447, 1601-1650", size: 14, onchange: decide });
  const showVerdict = () => (verdict.value = steps.decisions().get(String(view.row)) ?? "");

  async function decide() {
    const value = verdict.value
      .trim()
      .replace(/\s*[-–~]\s*/, "-")
      .replace(/년$/, "");
    const [first, last = first] = value.split("-").map(Number);
    if (!/^([1-9]\d{2,3}(-[1-9]\d{2,3})?)?$/.test(value) || first > last) {
      throw new Error(say("Write a year like 1447, or a range like 1601-1650.", "1447이나 1601-1650처럼 쓰세요."));
    }
    clearError();
    steps.add([[String(view.row), value]]);
  }

  /** @param {number} row */
  async function show(row) {
    view.row = row;
    showVerdict();
    /** @type {Charts} */
    const charts = await call("GET", `works/${work.id}/charts?row=${row}`);
    if (row !== view.row) return;
    fill(timeline, charts.timeline && [h("h2", {}, say("Timeline", "연표")), figure(charts.timeline)]);
    fill(body, ...findings(documents[row], charts));
  }

  /** @type {[string, string][]} */
  const names = documents.map(({ name, dating }, row) => [String(row), `${name} (${dating.year ?? "—"})`]);
  const fields = h(
    "div",
    { class: "fields" },
    names.length > 1 && select(say("Document", "문서"), names, String(view.row), (row) => show(Number(row))),
    h("label", { class: "field" }, h("span", {}, say("Your own date", "직접 정한 연대")), verdict),
  );
  /** @type {import("./frame.js").Offer[]} */
  const offers = [
    [say("Report (HTML)", "보고서(HTML)"), () => ({ kind: "html" })],
    [say("Table (xlsx)", "표(xlsx)"), () => ({ kind: "xlsx" })],
    [say("Table (CSV)", "표(CSV)"), () => ({ kind: "csv" })],
    trainingOffer(),
  ];
  const tools = addingFiles(work.id, say("Add documents", "문서 추가"), () => screen);
  /** @type {HTMLElement} */
  const screen = frame(work, steps, { offers, tools }, timeline, fields, body);
  steps.watchers.push(showVerdict);
  show(view.row);
  return screen;
}

/** @param {Dated} dated @param {Charts} charts */
function findings(dated, charts) {
  const { year, interval, nearest } = dated.dating;
  const { reason, note } = language === "ko" ? dated.korean : dated.dating;
  if (!interval) return [h("h2", { class: "verdict" }, say("No date", "추정할 수 없음")), h("p", {}, reason)];
  const [low, high] = interval;
  const range = h("small", {}, say(` 90% interval: ${low} to ${high}`, ` 90% 구간: ${low}~${high}년`));
  const parallels = table(
    [say("Nearest dated works", "표기가 가까운 문헌"), say("Year", "연도"), say("Similarity", "유사도")],
    nearest.map((work) => [work.title, work.year, work.similarity.toFixed(2)]),
  );
  const distribution = h(
    "div",
    {},
    h("h2", { class: "verdict" }, say(`About ${year}`, `${year}년 무렵`), range),
    h("p", { class: "note" }, note),
    figure(charts.decades),
  );
  return [
    h("div", { class: "spread" }, distribution, nearest.length > 0 && parallels),
    h("h2", {}, say("The evidence", "근거")),
    evidence(dated, charts),
    charts.sections && [h("h2", {}, say("Section by section", "구간별 연대")), figure(charts.sections)],
  ];
}

/** The text with its telling spellings. A click on one shows its curve. @param {Dated} dated @param {Charts} charts */
function evidence({ dating, shapes }, charts) {
  const characters = Array.from(dating.text, (character) => shapes[character] ?? character);
  const spellings = [...dating.earlier, ...dating.later];
  const owners = new Int16Array(characters.length).fill(-1);
  const leaf = h("div", { class: "leaf", lang: "ko" });
  const [margin, pager] = [h("aside", { class: "margin" }), h("div", { class: "pager" })];
  const weakestFirst = [...spellings.keys()].sort((a, b) => Math.abs(spellings[a].pull) - Math.abs(spellings[b].pull));
  /** @param {number} number */
  const sideOf = (number) => (number < dating.earlier.length ? "earlier" : "later");
  /** A page does not begin within a syllable. @param {number} page */
  function startOf(page) {
    let at = Math.min(page * PAGE, characters.length);
    while (at && /^[\p{M}\u1160-\u11ff\ud7b0-\ud7fb]/u.test(characters[at] ?? "")) at++;
    return at;
  }

  /** @param {number} page @param {number} chosen */
  function draw(page, chosen) {
    // Where spellings overlap, the chosen one shows, and else the stronger.
    for (const number of spellings.length ? [...weakestFirst, chosen] : []) {
      for (const [start, end] of spellings[number].spans) owners.fill(number, start, end);
    }
    const pieces = [];
    for (let start = startOf(page), last = startOf(page + 1), end = start; start < last; start = end) {
      const number = owners[start];
      while (end < last && owners[end] === number) end++;
      const text = characters.slice(start, end).join("");
      const kinds = sideOf(number) + (number === chosen ? " chosen" : "");
      pieces.push(number < 0 ? text : h("mark", { class: kinds, onclick: () => draw(page, number) }, text));
    }
    fill(leaf, h("p", {}, pieces));
    showPager(pager, page, Math.ceil(characters.length / PAGE), (wanted) => draw(wanted, chosen));
    if (spellings.length) drawMargin(page, chosen);
  }

  /** @param {number} page @param {number} chosen */
  function drawMargin(page, chosen) {
    const { form, pull, spans } = spellings[chosen];
    const [years, times] = [Math.abs(pull).toFixed(1), count(spans.length)];
    const told =
      pull < 0
        ? say(`${times}× here. It pulls ${years} years earlier.`, `${times}번 나오며 연대를 ${years}년 앞당깁니다.`)
        : say(`${times}× here. It pulls ${years} years later.`, `${times}번 나오며 연대를 ${years}년 늦춥니다.`);
    const chips = spellings.map((spelling, number) => {
      const pages = spelling.spans.map(([start]) => Math.floor(start / PAGE));
      return button(spelling.form, () => draw(pages.includes(page) ? page : (pages[0] ?? page), number), {
        class: sideOf(number),
        lang: "ko",
        "aria-pressed": String(number === chosen),
        "data-focus": number,
      });
    });
    /** @param {string} title @param {HTMLElement[]} some */
    const group = (title, some) => some.length > 0 && [h("h3", {}, title), h("div", { class: "chips" }, some)];
    fill(
      margin,
      h("p", { class: "context", lang: "ko" }, form),
      h("p", { class: "note status" }, told),
      figure(charts[`spelling ${chosen}`]),
      group(say("Pulling earlier", "이른 쪽으로 끄는 표기"), chips.slice(0, dating.earlier.length)),
      group(say("Pulling later", "늦은 쪽으로 끄는 표기"), chips.slice(dating.earlier.length)),
    );
    speak(`${form}. ${told}`);
  }

  draw(0, weakestFirst.at(-1) ?? 0);
  return h("div", { class: "spread" }, h("div", {}, leaf, pager), spellings.length > 0 && margin);
}
