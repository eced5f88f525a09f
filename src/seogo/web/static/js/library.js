/** The saved documents, and the personal dictionary. */

import { button, h, table } from "./dom.js";
import { jobs } from "./jobs.js";
import { count, language, say } from "./language.js";
import { call } from "./server.js";

/** @typedef {{id: string, job: string, title: string, changed: string, steps: number}} Summary */

/** A forecast from no files of the person's has no title. @param {{job: string, title: string}} work */
export function titleOf(work) {
  return work.title || say("Forecast from past exams", "기출 시험으로 예측한 어휘");
}

/** @param {string} job */
export function sectionOf(job) {
  return job === "hangul" ? "hanja" : job;
}

export async function libraryScreen() {
  /** @type {[Summary[], Record<string, string>, Record<string, string>]} */
  const [works, hanja, punctuation] = await Promise.all([
    call("GET", "works"),
    call("GET", "dictionaries/hanja"),
    call("GET", "dictionaries/punctuation"),
  ]);
  const action = h("span", { class: "unseen" }, say("Action", "동작"));
  const headings = [say("Document", "문서"), say("Job", "작업"), say("Corrections", "수정"), say("Changed", "고친 때")];
  const entries = Object.entries({ hanja, punctuation }).flatMap(([job, terms]) =>
    Object.entries(terms).map(([term, value]) => entryRow(job, term, value)),
  );
  return h(
    "div",
    { class: "library" },
    h("h1", {}, say("Documents", "문서")),
    works.length
      ? table([...headings, action], works.map(workRow))
      : h(
          "p",
          { class: "note" },
          say("Nothing yet. Work is saved here as you do it.", "아직 없습니다. 작업은 자동으로 저장됩니다."),
        ),
    h("h2", {}, say("Personal dictionary", "개인 사전")),
    h(
      "p",
      { class: "note" },
      say(
        "New drafts follow the choices that you add in the editor.",
        "편집기에서 사전에 넣은 선택은 새 초안에 그대로 적용됩니다.",
      ),
    ),
    entries.length > 0 &&
      table([say("Place", "표제어"), say("Written as", "표기"), say("Job", "작업"), action.cloneNode(true)], entries),
  );
}

/** @param {Summary} work */
function workRow(work) {
  const title = titleOf(work);
  const question = say(
    `Delete “${title}” and its corrections for good?`,
    `‘${title}’ 문서와 수정 내용을 완전히 삭제할까요?`,
  );
  return [
    h("a", { href: `#/work/${work.id}` }, title),
    jobs()[sectionOf(work.job)].name,
    count(work.steps),
    new Date(work.changed).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }),
    remover(title, () => confirm(question) && `works/${work.id}`),
  ];
}

/** @param {string} job @param {string} term @param {string} value */
function entryRow(job, term, value) {
  const path = `dictionaries/${job}?${new URLSearchParams({ term })}`;
  return [term, value || say("no mark", "부호 없음"), jobs()[job].name, remover(term, () => path)];
}

/** @param {string} name @param {() => string | false} pathToDelete */
function remover(name, pathToDelete) {
  async function remove() {
    const path = pathToDelete();
    if (!path) return;
    await call("DELETE", path);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }
  return button(say("Delete", "삭제"), remove, { "aria-label": say(`Delete ${name}`, `${name} 삭제`) });
}
