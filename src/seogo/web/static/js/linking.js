/** The review of links: each record beside its candidates, with their evidence. */

import { roles } from "./columns.js";
import { button, fill, h, isTaken, key } from "./dom.js";
import { frame, remembered, showPager, trainingOffer } from "./frame.js";
import { count, percent, say } from "./language.js";
import { showNotice, speak } from "./notices.js";

/**
 * @typedef {{id: string, title: string, series: string, artist: string, date: string}} Item
 * @typedef {{field: string, left: string, right: string, kind: string}} Evidence
 * @typedef {{row: number, title: string, probability: number, evidence: Evidence[]}} Candidate
 * @typedef {{row: number, title: string, decision: string, candidates: Candidate[]}} Link
 * @typedef {{links: Link[], left: {records: Item[]}, right: {records: Item[]}}} Draft
 */

const PAGE = 25;
const UNLIKELY = 0.01;

/** @returns {Record<string, string>} */
function states() {
  return {
    review: say("To review", "검토 필요"),
    match: say("Match", "일치"),
    none: say("No match", "없음"),
    accepted: say("Accepted", "승인함"),
    rejected: say("Rejected", "제외함"),
  };
}

/** @param {import("./frame.js").Work<Draft>} work @param {import("./steps.js").Steps} steps */
export function linkingScreen(work, steps) {
  const { links, left, right } = work.draft;
  const view = remembered(work.id, { filter: "all", place: 0 });
  const filters = h("div", { class: "filters", role: "group", "aria-label": say("Decision", "판정") });
  const list = h("div", { class: "links", tabindex: 0, role: "region", "data-first": true });
  const pager = h("div", { class: "pager" });
  const least = h("input", { type: "number", min: 0, max: 100, value: 90, oninput: drawBulk });
  const bulk = button("", acceptAll);
  let verdicts = steps.decisions();
  let shown = links;

  /** @param {Link} link */
  function stateOf(link) {
    const verdict = verdicts.get(String(link.row));
    return verdict === undefined ? link.decision : verdict === "none" ? "rejected" : "accepted";
  }

  /** A follower's work, such as one "after Hiroshige", is never accepted unseen. */
  function acceptable() {
    return shown.filter(({ row, candidates: [best] }) => {
      const likely = best && best.probability * 100 >= least.valueAsNumber;
      return likely && !verdicts.has(String(row)) && !best.evidence.some(({ kind }) => kind === "qualified");
    });
  }

  function acceptAll() {
    const accepted = acceptable();
    steps.add(accepted.map(({ row }) => [String(row), "0"]));
    showNotice(say(`Accepted ${count(accepted.length)}.`, `${count(accepted.length)}건을 승인했습니다.`));
  }

  function drawBulk() {
    const size = acceptable().length;
    bulk.textContent = say(`Accept all ${count(size)}`, `${count(size)}건 모두 승인`);
    bulk.ariaDisabled = String(!size);
  }

  /** The next record comes up, whether or not this one leaves the filter. @param {number} place @param {string} verdict */
  function decide(place, verdict) {
    const stays = ["all", verdict === "none" ? "rejected" : "accepted"].includes(view.filter);
    view.place = place + Number(stays);
    steps.add([[String(shown[place].row), verdict]]);
    list.focus({ preventScroll: true });
  }

  /** @param {number} place */
  function move(place) {
    view.place = place;
    draw();
  }

  /** @param {Link} link @param {number} place */
  function entry(link, place) {
    const [state, current, verdict] = [stateOf(link), place === view.place, verdicts.get(String(link.row))];
    const offered = link.candidates.map((candidate, number) => {
      const accept = button(
        [say("Accept", "승인"), current && key(String(number + 1))],
        () => decide(place, String(number)),
        {
          "aria-pressed": String(verdict === String(number)),
        },
      );
      const odds = h("span", { class: "odds" }, percent(candidate.probability));
      return h(
        "div",
        { class: candidate.probability < UNLIKELY ? "candidate unlikely" : "candidate" },
        odds,
        h("div", {}, item(right.records[candidate.row]), grounds(candidate)),
        accept,
      );
    });
    const best = ["none", "rejected"].includes(state) ? undefined : offered[Number(verdict ?? 0)];
    const reject = button([say("None of these", "해당 없음"), key("X")], () => decide(place, "none"), {
      "aria-pressed": String(verdict === "none"),
    });
    const open = button(
      say("All candidates", "후보 모두 보기"),
      () => (move(place), list.focus({ preventScroll: true })),
      {
        class: "plain",
      },
    );
    const foot = h(
      "div",
      { class: "foot" },
      h("span", { class: `state ${state}` }, states()[state]),
      current ? reject : open,
    );
    const record = h("div", {}, item(left.records[link.row]), foot);
    return h("div", { class: current ? "link current" : "link" }, record, h("div", {}, current ? offered : best));
  }

  function draw() {
    verdicts = steps.decisions();
    const all = links.map(stateOf);
    shown = links.filter((_, row) => view.filter === "all" || all[row] === view.filter);
    view.place = Math.max(0, Math.min(view.place, shown.length - 1));
    const page = Math.floor(view.place / PAGE);
    const buttons = Object.entries({ all: say("All", "전체"), ...states() }).map(([name, label]) => {
      const size = name === "all" ? all.length : all.filter((state) => state === name).length;
      const choose = () => {
        view.filter = name;
        move(0);
      };
      const pressed = String(name === view.filter);
      return button([label, " ", h("small", {}, count(size))], choose, { "aria-pressed": pressed, "data-focus": name });
    });
    const entries = shown.slice(page * PAGE, (page + 1) * PAGE).map((link, n) => entry(link, page * PAGE + n));
    fill(filters, buttons);
    fill(
      list,
      entries.length ? entries : h("p", { class: "note" }, say("No records here.", "해당하는 레코드가 없습니다.")),
    );
    showPager(pager, page, Math.ceil(shown.length / PAGE), (wanted) => move(wanted * PAGE));
    drawBulk();
    list.querySelector(".current")?.scrollIntoView({ block: "nearest" });
    const link = shown[view.place];
    const offered = link?.candidates.map((each, n) => `${n + 1}: ${each.title}, ${percent(each.probability)}`);
    if (link) speak([link.title, states()[stateOf(link)], ...offered].join(". "));
  }

  list.ariaLabel = say("Records and their candidates", "레코드와 후보");
  list.addEventListener("keydown", (event) => {
    if (isTaken(event) || event.ctrlKey || event.metaKey || event.altKey || !shown.length) return;
    const number = event.key === "Enter" ? 0 : Number(event.key) - 1;
    if (number in shown[view.place].candidates) decide(view.place, String(number));
    else if (event.code === "KeyX") decide(view.place, "none");
    else if (event.key === "ArrowDown" || event.key === "ArrowUp")
      move(view.place + (event.key === "ArrowUp" ? -1 : 1));
    else return;
    event.preventDefault();
    list.focus({ preventScroll: true });
  });
  steps.watchers.push(draw);
  draw();
  /** @type {import("./frame.js").Offer[]} */
  const offers = [
    [say("Your catalogue with its matches (xlsx)", "연결 결과를 붙인 목록(xlsx)"), () => ({ kind: "xlsx" })],
    [say("Your catalogue with its matches (CSV)", "연결 결과를 붙인 목록(CSV)"), () => ({ kind: "csv" })],
    trainingOffer(),
  ];
  const threshold = h(
    "label",
    {},
    say("In this list, and at least ", "이 목록에서 "),
    least,
    say(" % sure", " % 이상인"),
  );
  return frame(
    work,
    steps,
    { offers },
    h("div", { class: "bar" }, filters, h("div", { class: "bulk" }, threshold, bulk)),
    list,
    pager,
  );
}

/** @param {Item} record */
function item({ id, title, series, artist, date }) {
  const details = [series, artist, date, `#${id}`].filter(Boolean).join(" · ");
  return h("div", {}, h("p", { class: "title" }, title), h("p", { class: "note" }, details));
}

/** @param {Candidate} candidate */
function grounds({ evidence }) {
  /** @type {Record<string, [sign: string, words: string]>} */
  const kinds = {
    meaning: ["~", say("by meaning", "뜻")],
    sound: ["~", say("by sound", "소리")],
    number: ["=", say("number", "숫자")],
    spelling: ["=", say("spelling", "표기")],
    agrees: ["=", say("agrees", "일치")],
    unsure: ["?", say("unsure", "불확실")],
    differs: ["≠", say("differs", "다름")],
    qualified: ["≠", say("a follower or a copy", "추종자나 모작")],
  };
  const items = evidence.map(({ field, left, right, kind }) => {
    const [sign, words] = kinds[kind] ?? ["~", kind];
    const pair = `${left} ${sign} ${right}`;
    if (field === "title") return h("li", { class: kind, title: words }, pair);
    // The records show their own series, artists and dates.
    const told = field !== "number" && ["agrees", "unsure", "differs", "qualified"].includes(kind) ? words : pair;
    return h("li", { class: `${kind} compared`, title: pair }, `${roles()[field] ?? field}: ${told}`);
  });
  return h("ul", { class: "grounds" }, items);
}
