/** What the screens of all reviews share: the heading, undo, downloads, and turning pages. */

import { button, fill, h, isTaken } from "./dom.js";
import { count, say } from "./language.js";
import { call, download, formOf } from "./server.js";
import { acceptDrops, filePicker } from "./source.js";
import { saved } from "./steps.js";
import { follow } from "./tasks.js";

/**
 * @template Draft
 * @typedef {object} Work
 * @property {string} id
 * @property {"punctuation" | "hanja" | "hangul" | "dating" | "linking" | "vocabulary"} job
 * @property {string} title
 * @property {Draft & {notices: import("./language.js").Message[]}} draft
 * @property {import("./steps.js").Change[][]} steps
 */

/** @typedef {[label: string, wish: () => object]} Offer */

/** @returns {Offer} */
export function trainingOffer() {
  return [say("Training data (what is reviewed)", "학습 데이터(검토한 부분)"), () => ({ kind: "training" })];
}

/**
 * @param {Work<{}>} work
 * @param {import("./steps.js").Steps} steps
 * @param {object} parts
 * @param {Offer[]} parts.offers
 * @param {import("./dom.js").Child} [parts.tools]
 * @param {(changes: import("./steps.js").Change[]) => void} [parts.revisit] Told what was undone or redone.
 * @param {import("./dom.js").Child[]} body
 */
export function frame(work, steps, { offers, tools, revisit }, ...body) {
  /** @param {boolean} forward */
  function travel(forward) {
    const changes = forward ? steps.redo() : steps.undo();
    if (changes) revisit?.(changes);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (isTaken(event) || !(event.ctrlKey || event.metaKey) || !["KeyZ", "KeyY"].includes(event.code)) return;
    event.preventDefault();
    travel(event.code === "KeyY" || event.shiftKey);
  }

  const undo = button(say("Undo", "실행 취소"), () => travel(false), { title: "Ctrl+Z" });
  const redo = button(say("Redo", "다시 실행"), () => travel(true), { title: "Ctrl+Y" });
  const update = () => {
    undo.ariaDisabled = String(!steps.done.length);
    redo.ariaDisabled = String(!steps.undone.length);
  };
  steps.watchers.push(update);
  update();
  return h(
    "div",
    { class: `review ${work.job}`, onkeydown },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, work.title),
      steps.status,
      h("div", { class: "tools" }, tools, undo, redo, downloads(work.id, offers)),
    ),
    work.draft.notices.map((notice) => h("p", { class: "caution" }, say(...notice))),
    ...body,
  );
}

/** @param {string} work @param {Offer[]} offers */
function downloads(work, offers) {
  const summary = h("summary", { class: "button primary" }, say("Download", "내려받기"));
  const items = offers.map(([label, wish]) =>
    button(label, async () => {
      menu.open = false;
      summary.focus();
      await saved();
      await download(work, wish());
    }),
  );
  const menu = h("details", { class: "menu" }, summary, h("div", {}, items));
  menu.addEventListener("focusout", (event) => {
    if (event.relatedTarget instanceof Node && !menu.contains(event.relatedTarget)) menu.open = false;
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    summary.focus();
  });
  return menu;
}

/**
 * A button that adds files to a work. They may also be dropped anywhere on `screen`.
 * @param {string} work @param {string} label @param {() => HTMLElement} screen
 */
export function addingFiles(work, label, screen) {
  /** @param {File[]} files */
  const add = async (files) => follow(await call("POST", `works/${work}/files`, formOf({ files })));
  queueMicrotask(() => acceptDrops(screen(), add));
  return filePicker(label, true, add);
}

/**
 * Fill `place` with buttons that turn pages, if there are several.
 * @param {HTMLElement} place @param {number} page From 0. @param {number} pages @param {(page: number) => void} turn
 */
export function showPager(place, page, pages, turn) {
  /** @param {number} wanted */
  const go = (wanted) => turn(Math.max(0, Math.min(pages - 1, Math.round(wanted) || 0)));
  const number = h("input", {
    type: "number",
    min: 1,
    max: pages,
    value: page + 1,
    "aria-label": say("Page", "쪽"),
    onchange: (event) => go(event.target.valueAsNumber - 1),
  });
  const back = button(say("← Previous", "← 이전"), () => go(page - 1), { "data-focus": "back" });
  const on = button(say("Next →", "다음 →"), () => go(page + 1), { "data-focus": "on" });
  back.ariaDisabled = String(page === 0);
  on.ariaDisabled = String(page === pages - 1);
  fill(place, pages > 1 && [back, h("span", {}, number, ` / ${count(pages)}`), on]);
}

/**
 * Where a person was in each work, so that a reload or another language opens the same place.
 * @template {object} State
 * @param {string} work @param {State} fresh
 * @returns {State}
 */
export function remembered(work, fresh) {
  return new Proxy(Object.assign(fresh, JSON.parse(sessionStorage.getItem(work) ?? "{}")), {
    set(state, name, value) {
      state[name] = value;
      sessionStorage.setItem(work, JSON.stringify(state));
      return true;
    },
  });
}
