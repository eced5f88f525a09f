/** Taking a person's text: pasted, chosen or dropped. */

import { button, fill, h } from "./dom.js";
import { say } from "./language.js";

/** @param {HTMLElement} area @param {(files: File[]) => unknown} take */
export function acceptDrops(area, take) {
  area.addEventListener("dragover", (event) => {
    area.classList.toggle("dropping", event.dataTransfer?.types.includes("Files"));
  });
  area.addEventListener("dragleave", () => area.classList.remove("dropping"));
  area.addEventListener("drop", (event) => {
    area.classList.remove("dropping");
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
}

/** @param {string} label @param {boolean} multiple @param {(files: File[]) => unknown} take */
export function filePicker(label, multiple, take) {
  const input = h("input", { type: "file", class: "unseen", multiple });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) take(files);
  });
  return h("label", { class: "button" }, input, label);
}

/** It outlives its elements, so that nothing is lost when the screen is drawn again. */
export class Source {
  text = "";
  /** @type {File[]} */
  chosen = [];

  /** @param {boolean} multiple @param {string} suffix That of pasted text. */
  constructor(multiple, suffix = ".txt") {
    this.multiple = multiple;
    this.suffix = suffix;
  }

  /** Pasted text is a file too, named after its first words unless `name` is given. */
  files(name = "") {
    if (this.chosen.length || !this.text.trim()) return this.chosen;
    const words = this.text
      .slice(0, 200)
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim();
    const stem = name || [...words].slice(0, 16).join("").trim() || "text";
    return [new File([this.text], stem + this.suffix)];
  }

  /** @param {string} label @param {string} hint @param {() => void} changed */
  view(label, hint, changed = () => {}) {
    const area = h("textarea", { "aria-label": label, placeholder: hint, spellcheck: "false" }, this.text);
    const listed = h("ul", { class: "files" });
    const draw = () => {
      area.hidden = this.chosen.length > 0;
      listed.hidden = !area.hidden;
      fill(listed, this.chosen.map(item));
    };
    /** @param {File[]} files */
    const choose = (files) => {
      this.chosen = files;
      draw();
      changed();
    };
    /** @param {File} file */
    const item = (file) => {
      const remove = () => choose(this.chosen.filter((other) => other !== file));
      const name = say(`Remove ${file.name}`, `${file.name} 빼기`);
      return h("li", {}, file.name, button("×", remove, { class: "plain", "aria-label": name }));
    };
    /** @param {File[]} files */
    const take = (files) => choose(this.multiple ? [...this.chosen, ...files] : files);
    area.addEventListener("input", () => {
      this.text = area.value;
      changed();
    });
    const picker = filePicker(say("Choose a file", "파일 선택"), this.multiple, take);
    const foot = h("div", { class: "foot" }, picker, h("span", {}, say("or drop it here", "또는 여기에 끌어다 놓기")));
    const box = h("div", { class: "source", role: "group", "aria-label": label }, area, listed, foot);
    acceptDrops(box, take);
    draw();
    return box;
  }
}
