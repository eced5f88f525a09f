/** Telling the person what happened. */

import { button, byId, fill, h } from "./dom.js";
import { say } from "./language.js";

let timer = 0;

/** It stays until it is closed, or the screen changes. @param {unknown} error */
export function showError(error) {
  const close = button("×", clearError, { class: "plain", "aria-label": say("Close", "닫기") });
  fill(byId("error"), h("p", {}, error instanceof Error ? error.message : String(error)), close);
}

export function clearError() {
  fill(byId("error"));
}

/** @param {string} words */
export function showNotice(words) {
  fill(byId("notice"), h("p", {}, words));
  clearTimeout(timer);
  timer = setTimeout(() => fill(byId("notice")), 3000 + 60 * words.length);
}

/** For screen readers alone. @param {string} words */
export function speak(words) {
  fill(byId("spoken"), words);
}
