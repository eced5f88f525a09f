/** Jobs that are running: their progress, and a button to cancel each. */

import { button, byId, h } from "./dom.js";
import { say } from "./language.js";
import { clearError } from "./notices.js";
import { call } from "./server.js";

/**
 * @typedef {object} Task
 * @property {string} id
 * @property {string} title
 * @property {"running" | "done" | "failed" | "cancelled"} state
 * @property {number} progress
 * @property {string | null} work
 * @property {import("./language.js").Message | null} error
 */

/** Follow a task to its end. Its work then opens, unless the person has gone to another screen. @param {Task} task */
export async function follow(task) {
  const from = location.hash;
  const bar = h("progress", { "aria-label": task.title });
  const cancel = button(say("Cancel", "취소"), () => call("DELETE", `tasks/${task.id}`));
  const card = h("div", { class: "task" }, h("p", {}, task.title), bar, cancel);
  clearError();
  byId("tasks").append(card);
  try {
    for (let wait = 20; task.state === "running"; wait = Math.min(2 * wait, 250)) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      task = await call("GET", `tasks/${task.id}`);
      if (task.progress) bar.value = task.progress;
    }
  } finally {
    card.remove();
  }
  if (task.error) throw new Error(say(...task.error));
  if (!task.work) return;
  const address = `#/work/${task.work}`;
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else if (location.hash === from) location.hash = address;
  else {
    const link = h("a", { href: address, onclick: () => card.remove() }, say("Open", "열기"));
    card.replaceChildren(h("p", {}, task.title), link);
    byId("tasks").append(card);
  }
}
