/** A person's corrections. Each shows at once, and is saved in its turn. */

import { h } from "./dom.js";
import { say } from "./language.js";
import { clearError, showError } from "./notices.js";
import { Unreachable, call } from "./server.js";

/** @typedef {[key: string, value: string]} Change */

const RETRY_MS = 1500;
let queue = Promise.resolve();
let unsaved = 0;

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

/** Resolves once all corrections are saved. */
export function saved() {
  return queue;
}

export class Steps {
  /** @type {Change[][]} */
  undone = [];
  /** @type {(() => void)[]} */
  watchers = [];
  status = h("span", { class: "saving" }, say("Saved", "저장됨"));
  #refused = false;

  /** @param {string} work @param {Change[][]} done */
  constructor(work, done) {
    this.work = work;
    this.done = done;
  }

  /** The last decision at each key. */
  decisions() {
    return new Map(this.done.flat());
  }

  /** One step, which is undone as a whole. @param {Change[]} changes */
  add(changes) {
    if (!changes.length) return;
    this.undone = [];
    this.#push(changes);
  }

  undo() {
    const changes = this.done.pop();
    if (!changes) return;
    this.undone.push(changes);
    this.#save("DELETE", this.done.length);
    return changes;
  }

  redo() {
    const changes = this.undone.pop();
    if (changes) this.#push(changes);
    return changes;
  }

  /** @param {Change[]} changes */
  #push(changes) {
    this.done.push(changes);
    this.#save("PUT", this.done.length - 1, { changes });
  }

  /** @param {string} method @param {number} number @param {object} [body] */
  #save(method, number, body) {
    unsaved += 1;
    this.status.textContent = say("Saving…", "저장 중…");
    queue = queue.then(async () => {
      await this.#send(method, number, body);
      unsaved -= 1;
      if (!unsaved) this.status.textContent = say("Saved", "저장됨");
    });
    for (const watcher of this.watchers) watcher();
  }

  /**
   * While the server is away, it keeps trying. If the server refuses, the screen is opened again as it is stored.
   * @param {string} method @param {number} number @param {object} [body]
   */
  async #send(method, number, body) {
    for (let tries = 0; !this.#refused; tries += 1) {
      try {
        await call(method, `works/${this.work}/steps/${number}`, body);
        return tries ? clearError() : undefined;
      } catch (error) {
        if (error instanceof Unreachable) {
          this.status.textContent = say("Not saved yet", "아직 저장되지 않음");
          const advice = say("Keep this page open: it will save then.", "이 창을 열어 두면 그때 저장됩니다.");
          if (!tries) showError(`${error.message} ${advice}`);
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        } else {
          this.#refused = true;
          dispatchEvent(new HashChangeEvent("hashchange"));
          showError(error);
        }
      }
    }
  }
}
