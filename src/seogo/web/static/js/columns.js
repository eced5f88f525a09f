/** Saying which columns of two catalogues hold what. */

import { button, h, select } from "./dom.js";
import { count, say } from "./language.js";
import { clearError } from "./notices.js";
import { call, formOf } from "./server.js";

/** @typedef {{headings: string[], rows: string[][], size: number, columns: Record<string, string | null>}} Preview */

/** @returns {Record<string, string>} */
export function roles() {
  return {
    title: say("Title", "제목"),
    series: say("Series", "시리즈"),
    artist: say("Artist", "작가"),
    date: say("Date", "연대"),
    number: say("Sheet number", "연작 번호"),
    id: say("Identifier", "식별 번호"),
  };
}

/** @param {File[]} files @param {string} encoding @param {(columns: object) => Promise<void>} link */
export async function mapColumns(files, encoding, link) {
  /** @type {Preview[]} */
  const previews = await Promise.all(files.map((file) => call("POST", "columns", formOf({ file: [file], encoding }))));
  const [left, right] = previews.map((preview) => preview.columns);
  const go = button(say("Link", "연결하기"), start, { class: "primary" });

  async function start() {
    if (!left.title || !right.title) {
      throw new Error(say("Choose the column of titles in both catalogues.", "두 목록 모두 제목 열을 고르세요."));
    }
    clearError();
    go.disabled = true;
    await link({ left_columns: left, right_columns: right }).finally(() => (go.disabled = false));
  }

  const sides = previews.map((preview, side) => mapping(files[side].name, preview));
  return h("div", {}, h("div", { class: "sources" }, sides), h("div", { class: "actions" }, go));
}

/** @param {string} name @param {Preview} preview */
function mapping(name, { headings, rows, size, columns }) {
  /** @type {[string, string][]} */
  const options = ["", ...headings.filter(Boolean)].map((heading) => [heading, heading || "—"]);
  /** @param {string | null} heading */
  const sample = (heading) => (heading ? rows.map((row) => row[headings.indexOf(heading)]).filter(Boolean) : []);
  const fields = Object.entries(roles()).map(([role, label]) => {
    const shown = h("span", { class: "sample" }, sample(columns[role]).join(" · "));
    const field = select(label, options, columns[role] ?? "", (heading) => {
      columns[role] = heading || null;
      shown.textContent = sample(heading).join(" · ");
    });
    return h("div", { class: "role" }, field, shown);
  });
  const legend = h("legend", {}, name, h("small", {}, say(` ${count(size)} records`, ` ${count(size)}건`)));
  return h("fieldset", { class: "mapping" }, legend, fields);
}
