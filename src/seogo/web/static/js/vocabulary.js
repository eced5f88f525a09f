/** The review of a forecast: its words to sort, filter, strike and gloss, and its backtest. */

import { button, figure, fill, h, select, table } from "./dom.js";
import { addingFiles, frame, remembered, showPager } from "./frame.js";
import { count, percent, say } from "./language.js";
import { call } from "./server.js";

/**
 * @typedef {object} Word
 * @property {string} word
 * @property {string} korean
 * @property {number} probability
 * @property {string} level
 * @property {number} exams
 * @property {number[]} history
 * @property {{sentence: string, exam: string} | null} example
 * @typedef {{exam: string, name: string, words: number, precision: number, coverage: number}} Score
 * @typedef {object} Draft
 * @property {{words: Word[], periods: string[]}} forecast
 * @property {{means: Score[], scores: Score[]}} backtest
 * @property {Record<"forecast" | "backtest", import("./language.js").Message>} summaries
 * @typedef {"word" | "korean" | "probability" | "level" | "exams"} Column
 */

const PAGE = 50;

/** @returns {Record<string, string>} */
function levels() {
  return {
    everyday: say("Everyday", "일상"),
    elementary: say("Elementary", "초등"),
    general: say("General", "일반"),
    advanced: say("Advanced", "심화"),
    unlisted: say("Unlisted", "목록 외"),
  };
}

/** @param {import("./frame.js").Work<Draft>} work @param {import("./steps.js").Steps} steps */
export function vocabularyScreen(work, steps) {
  const { forecast, summaries } = work.draft;
  const order = /** @type {Column} */ ("probability");
  const view = remembered(work.id, { search: "", level: "", order, direction: -1, page: 0, backtest: false });
  const [words, pager] = [h("div", { class: "words" }), h("div", { class: "pager" })];
  const [tally, tabs] = [h("p", { class: "note", role: "status" }), h("div", { class: "filters" })];
  let decided = steps.decisions();
  let editing = false;

  function shown() {
    const search = view.search.trim().toLowerCase();
    /** @param {Word} word */
    const rank = (word) => (view.order === "level" ? Object.keys(levels()).indexOf(word.level) : word[view.order]);
    return forecast.words
      .map((word) => ({ ...word, korean: decided.get(`korean ${word.word}`) ?? word.korean }))
      .filter((word) => `${word.word} ${word.korean}`.includes(search) && (view.level || word.level) === word.level)
      .sort((a, b) => view.direction * (Number(rank(a) > rank(b)) - Number(rank(a) < rank(b))));
  }

  /** The table stays as it is, so that the focus can move on in it. @param {string} key @param {string} value */
  function correct(key, value) {
    editing = true;
    steps.add([[key, value]]);
    editing = false;
  }

  /** @param {Word} word */
  function row({ word, korean, probability, level, exams, history, example }) {
    const known = h("input", {
      type: "checkbox",
      checked: Boolean(decided.get(`known ${word}`)),
      "aria-label": say(`Leave out ${word}`, `${word} 빼기`),
      "data-focus": word,
      onchange: (event) => correct(`known ${word}`, event.target.checked ? "yes" : ""),
    });
    const gloss = h("input", {
      value: korean,
      lang: "ko",
      "aria-label": say(`Korean for ${word}`, `${word}의 뜻`),
      onchange: (event) => correct(`korean ${word}`, event.target.value.trim()),
    });
    const sentence = example && h("p", { class: "note", lang: "en" }, `${example.sentence} (${example.exam})`);
    const name = h("span", { class: "title", lang: "en" }, word);
    return [
      name,
      [gloss, sentence],
      percent(probability),
      levels()[level],
      exams,
      bars(history, forecast.periods),
      known,
    ];
  }

  /** @param {Column} column @param {string} label */
  function sorter(column, label) {
    const sort = () => {
      view.direction = view.order === column ? -view.direction : ["probability", "exams"].includes(column) ? -1 : 1;
      view.order = column;
      turn(0);
    };
    const arrow = view.order === column && h("span", { "aria-hidden": "true" }, view.direction > 0 ? " ↑" : " ↓");
    return button([label, arrow], sort, { class: "plain", "data-focus": `by ${column}` });
  }

  /** @param {number} page */
  function turn(page) {
    view.page = page;
    draw();
  }

  function draw() {
    decided = steps.decisions();
    const listed = shown();
    const kept = count(listed.filter(({ word }) => !decided.get(`known ${word}`)).length);
    tally.textContent = say(`Words to download: ${kept}`, `내려받을 단어 ${kept}개`);
    if (editing) return;
    const pages = Math.ceil(listed.length / PAGE);
    const page = Math.max(0, Math.min(view.page, pages - 1));
    const headings = [
      sorter("word", say("Word", "단어")),
      sorter("korean", say("Korean", "뜻")),
      sorter("probability", say("Chance", "확률")),
      sorter("level", say("Level", "수준")),
      sorter("exams", say("Exams", "출제 시험 수")),
      `${forecast.periods[0]} → ${forecast.periods.at(-1)}`,
      say("Leave out", "빼기"),
    ];
    fill(words, table(headings, listed.slice(page * PAGE, (page + 1) * PAGE).map(row)));
    const sorted = words.querySelector(`[data-focus="by ${view.order}"]`)?.parentElement;
    sorted?.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
    showPager(pager, page, pages, turn);
  }

  /** @param {boolean} wanted */
  function showBacktest(wanted) {
    view.backtest = listing.hidden = wanted;
    trial.hidden = !wanted;
    const buttons = [say("Words", "단어 목록"), say("Backtest", "지난 시험으로 검증")].map((label, n) =>
      button(label, () => showBacktest(n > 0), { "aria-pressed": String(n > 0 === wanted), "data-focus": n }),
    );
    fill(tabs, buttons);
  }

  const search = h("input", { type: "search", value: view.search });
  search.addEventListener("input", () => {
    view.search = search.value;
    turn(0);
  });
  const level = select(
    say("Level", "수준"),
    Object.entries({ "": say("All", "전체"), ...levels() }),
    view.level,
    (value) => {
      view.level = value;
      turn(0);
    },
  );
  const listing = h(
    "div",
    {},
    h("p", {}, say(...summaries.forecast)),
    h(
      "div",
      { class: "fields" },
      h("label", { class: "field" }, h("span", {}, say("Find", "찾기")), search),
      level,
      tally,
    ),
    words,
    pager,
  );
  const trial = backtest(work);
  /** @type {import("./frame.js").Offer[]} */
  const offers = Object.entries({
    xlsx: say("Table (xlsx)", "표(xlsx)"),
    csv: say("Table (CSV)", "표(CSV)"),
    apkg: say("Anki deck", "Anki 카드"),
    html: say("List to print", "인쇄용 목록"),
    quiz: say("Quiz to print", "인쇄용 시험지"),
    backtest: say("Backtest (xlsx)", "검증 결과(xlsx)"),
  }).map(([kind, label]) => [label, () => ({ kind, words: shown().map(({ word }) => word) })]);
  const tools = addingFiles(work.id, say("Add exams", "시험 추가"), () => screen);
  /** @type {HTMLElement} */
  const screen = frame(work, steps, { offers, tools }, tabs, listing, trial);
  steps.watchers.push(draw);
  showBacktest(view.backtest);
  draw();
  return screen;
}

/** Each word has its own scale. @param {number[]} history @param {string[]} periods */
function bars(history, periods) {
  const most = Math.max(...history) || 1;
  const told = history.map((uses, n) => `${periods[n]}: ${uses}`).join(", ");
  const marks = history.map((uses) => h("i", { style: `height: ${(100 * uses) / most}%` }));
  return h("span", { class: "history", role: "img", "aria-label": told, title: told }, marks);
}

/** @param {import("./frame.js").Work<Draft>} work */
function backtest({ id, draft }) {
  const { means, scores } = draft.backtest;
  /** @param {number | undefined} share */
  const exactly = (share) => (share === undefined ? "" : `${(100 * share).toFixed(1)}%`);
  /** @param {string} name */
  const named = (name) =>
    ({
      "past frequency": say("Past frequency", "기출 빈도순"),
      "paper (LSTM)": say("The paper's LSTM", "논문의 LSTM"),
    })[name] ?? name;
  const chart = h("div");
  call("GET", `works/${id}/charts`).then((charts) => fill(chart, figure(charts.calibration)));
  const overall = table(
    [
      say("List", "목록"),
      say("Words", "단어 수"),
      say("Share that appeared", "적중률"),
      say("Share of the exam's words", "시험 어휘 포함률"),
    ],
    means.map(({ name, words, precision, coverage }) => [
      named(name),
      count(words),
      exactly(precision),
      exactly(coverage),
    ]),
  );
  const byExam = [...new Set(scores.map(({ exam }) => exam))]
    .reverse()
    .map((exam) => [
      exam,
      ...means.map(({ name }) =>
        exactly(scores.find((score) => score.exam === exam && score.name === name)?.precision),
      ),
    ]);
  return h(
    "div",
    {},
    h("p", {}, say(...draft.summaries.backtest)),
    overall,
    h(
      "div",
      { class: "halves" },
      h("div", {}, h("h2", {}, say("Are the chances honest?", "확률은 믿을 만한가")), chart),
      h(
        "div",
        {},
        h("h2", {}, say("Share that appeared, exam by exam", "시험별 적중률")),
        table([say("Exam", "시험"), ...means.map(({ name }) => named(name))], byExam),
      ),
    ),
  );
}
