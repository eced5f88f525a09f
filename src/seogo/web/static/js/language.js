/** English or Korean: the browser's choice, until the person makes their own. */

/** @typedef {[english: string, korean: string]} Message */

const preferred = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "en" || tag === "ko");

export let language = localStorage.getItem("language") ?? preferred ?? "en";

export function switchLanguage() {
  language = language === "ko" ? "en" : "ko";
  localStorage.setItem("language", language);
}

/** @param {string} english @param {string} korean */
export function say(english, korean) {
  return language === "ko" ? korean : english;
}

/** Never 0% or 100%: nothing is sure. @param {number} probability */
export function percent(probability) {
  return probability < 0.005 ? "<1%" : probability >= 0.995 ? ">99%" : `${Math.round(probability * 100)}%`;
}

/** @param {number} number */
export function count(number) {
  return number.toLocaleString(language);
}
