/** A job's first screen: its input, its options and its example. */

import { mapColumns } from "./columns.js";
import { button, fill, h, select } from "./dom.js";
import { EXAMPLES, jobs } from "./jobs.js";
import { say } from "./language.js";
import { clearError } from "./notices.js";
import { call, formOf } from "./server.js";
import { Source } from "./source.js";
import { follow } from "./tasks.js";

/** What has been entered for each job. @type {Record<string, {sources: Source[], options: Record<string, any>}>} */
const entered = {
  punctuation: { sources: [new Source(false)], options: {} },
  hanja: { sources: [new Source(false)], options: {} },
  dating: { sources: [new Source(true)], options: {} },
  linking: { sources: [new Source(false, ".tsv"), new Source(false, ".tsv")], options: {} },
  vocabulary: { sources: [new Source(true)], options: {} },
};

/** @param {string} name */
export function startScreen(name) {
  const job = jobs()[name];
  const { sources, options } = entered[name];
  const [choices, mapping] = [h("div", { class: "fields" }), h("div")];
  const direction = () => options.job ?? name;

  /** @param {File[]} files @param {object} more */
  async function run(files, more = {}) {
    const { job: _direction, exam: _name, ...chosen } = options;
    const form = formOf({ job: direction(), options: JSON.stringify({ ...chosen, ...more }), files });
    await follow(await call("POST", "works", form));
  }

  async function start() {
    const files = sources.map((source) =>
      source.files(name === "linking" ? say("pasted", "붙여 넣은 목록") : options.exam),
    );
    if (name !== "vocabulary" && files.some((given) => !given.length)) {
      throw new Error(say("Paste some text or choose a file first.", "먼저 글을 붙여 넣거나 파일을 고르세요."));
    }
    clearError();
    const read = sources.some((source) => source.chosen.length) ? {} : { encoding: "utf_8", column: null };
    if (name !== "linking") return run(files.flat(), read);
    const link = (/** @type {object} */ columns) => run(files.flat(), { ...read, ...columns });
    fill(mapping, await mapColumns(files.flat(), read.encoding ?? options.encoding ?? "", link));
    mapping.querySelector("select")?.focus();
  }

  async function example() {
    const files = EXAMPLES[direction()].map(
      async (file) => new File([await (await fetch(`/static/examples/${file}`)).blob()], file),
    );
    await run(await Promise.all(files), { encoding: null, column: null });
  }

  /** @param {string} option @param {string} label @param {string} placeholder */
  function typed(option, label, placeholder) {
    const input = h("input", { value: options[option] ?? "", placeholder });
    input.addEventListener("input", () => (options[option] = input.value.trim()));
    return h("label", { class: "field" }, h("span", {}, label), input);
  }

  /** @param {import("./jobs.js").Choice} choice */
  function chooser(choice) {
    /** @type {[string, string][]} */
    const values = choice.values.map(([value, label]) => [JSON.stringify(value), label]);
    const field = select(choice.label, values, JSON.stringify(options[choice.name]), (value) => {
      options[choice.name] = JSON.parse(value);
      drawChoices();
    });
    field.querySelector("select")?.setAttribute("data-focus", choice.name);
    return field;
  }

  function drawChoices() {
    fill(
      choices,
      job.choices.filter((choice) => (choice.job ?? direction()) === direction()).map(chooser),
      name === "vocabulary" && typed("exam", say("Name of a pasted exam", "붙여 넣은 시험의 이름"), "2025-11_csat"),
    );
  }

  /** @param {() => Promise<void>} action A second click must not start the job twice. */
  const once = (action) => async () => {
    if (actions.inert) return;
    actions.inert = true;
    await action().finally(() => (actions.inert = false));
  };
  const actions = h(
    "div",
    { class: "actions" },
    button(job.action, once(start), { class: "primary" }),
    button(say("Try an example", "예제 보기"), once(example)),
  );
  const sides = [say("Your catalogue", "내 목록"), say("The catalogue to search", "찾아볼 목록")];
  const boxes = sources.map((source, side) =>
    sources.length === 1
      ? source.view(say("Text", "본문"), job.hint)
      : h(
          "div",
          {},
          h("h2", {}, sides[side]),
          source.view(sides[side], job.hint, () => fill(mapping)),
        ),
  );
  const detected = say("detected", "자동");
  const reading = h(
    "div",
    { class: "fields" },
    typed("encoding", say("Encoding (--encoding)", "인코딩 (--encoding)"), detected),
    name !== "linking" && typed("column", say("A table's column (--column)", "표의 본문 열 (--column)"), detected),
  );
  drawChoices();
  return h(
    "div",
    { class: "start" },
    h("p", { class: "seal", lang: "ko", "aria-hidden": "true" }, job.seal),
    h("h1", {}, job.title),
    h("p", { class: "lead" }, job.lead),
    h("div", { class: "sources" }, boxes),
    choices,
    name !== "vocabulary" && h("details", {}, h("summary", {}, say("Reading files", "파일 읽기 설정")), reading),
    actions,
    mapping,
  );
}
