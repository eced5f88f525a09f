/** The masthead, and which screen an address shows. */

import { datingScreen } from "./dating.js";
import { button, byId, fill, h } from "./dom.js";
import { editorScreen } from "./editor/editor.js";
import { jobs } from "./jobs.js";
import { language, say, switchLanguage } from "./language.js";
import { libraryScreen, sectionOf, titleOf } from "./library.js";
import { linkingScreen } from "./linking.js";
import { clearError, showError } from "./notices.js";
import { call } from "./server.js";
import { startScreen } from "./start.js";
import { Steps, saved } from "./steps.js";
import { follow } from "./tasks.js";
import { vocabularyScreen } from "./vocabulary.js";

/** @type {Record<string, (work: import("./frame.js").Work<any>, steps: Steps) => HTMLElement>} */
const SCREENS = {
  punctuation: editorScreen,
  hanja: editorScreen,
  hangul: editorScreen,
  dating: datingScreen,
  linking: linkingScreen,
  vocabulary: vocabularyScreen,
};
const root = document.documentElement;
let canQuit = false;
let turn = 0;

/** @returns {Promise<[section: string, screen: HTMLElement]>} */
async function open() {
  const [, name, id] = location.hash.split("/");
  await saved();
  if (name === "documents") return [name, await libraryScreen()];
  if (name === "work") {
    const work = await call("GET", `works/${encodeURIComponent(id)}`);
    const screen = SCREENS[work.job]({ ...work, title: titleOf(work) }, new Steps(work.id, work.steps));
    return [sectionOf(work.job), screen];
  }
  const job = Object.hasOwn(jobs(), name) ? name : "punctuation";
  return [job, startScreen(job)];
}

async function show() {
  const mine = ++turn;
  const [section, screen] = await open().catch((error) => {
    showError(error);
    return /** @type {const} */ (["", h("div")]);
  });
  if (mine !== turn) return;
  root.lang = language;
  drawMasthead(section);
  fill(byId("screen"), screen);
  document.title = `${screen.querySelector("h1")?.textContent ?? ""} · Seogo`;
  scrollTo(0, 0);
  const first = screen.querySelector("[data-first]");
  (first instanceof HTMLElement ? first : byId("screen")).focus({ preventScroll: true });
  screen.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {string} section */
function drawMasthead(section) {
  const places = [
    ...Object.entries(jobs()).map(([name, job]) => [name, job.name]),
    ["documents", say("Documents", "문서")],
  ];
  const links = places.map(([name, label]) =>
    h("a", { href: `#/${name}`, "aria-current": name === section && "page" }, label),
  );
  const translate = () => {
    switchLanguage();
    return show();
  };
  fill(
    byId("masthead"),
    h("a", { class: "brand", href: "#/" }, h("span", { lang: "ko" }, "書庫"), "Seogo"),
    h("nav", { "aria-label": say("Jobs", "작업") }, links),
    h("a", { href: "/docs" }, "API"),
    button(say("한국어", "English"), translate, { class: "plain", lang: say("ko", "en") }),
    button("◐", switchTheme, { class: "plain", "aria-label": say("Light or dark", "밝게 또는 어둡게") }),
    canQuit && button(say("Quit", "끝내기"), quit, { class: "plain" }),
  );
}

function switchTheme() {
  const dark = root.style.colorScheme
    ? root.style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.style.colorScheme = dark ? "light" : "dark";
  localStorage.setItem("theme", root.style.colorScheme);
}

async function quit() {
  await saved();
  await call("POST", "quit");
  const words = say("Seogo has stopped, and your work is saved.", "Seogo를 끝냈습니다. 작업은 모두 저장되었습니다.");
  fill(byId("masthead"));
  fill(byId("screen"), h("div", { class: "start" }, h("h1", {}, words)));
}

root.style.colorScheme = localStorage.getItem("theme") ?? "";
addEventListener("unhandledrejection", (event) => showError(event.reason));
addEventListener("hashchange", (event) => {
  if (event.isTrusted) clearError();
  show();
});
// A file that is dropped beside its place must not replace the page.
for (const name of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
const [about, running] = await Promise.all([call("GET", "about"), call("GET", "tasks")]);
canQuit = about.can_quit;
await show();
running.forEach(follow);
