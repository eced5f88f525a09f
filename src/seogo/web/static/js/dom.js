/** Building elements. A string always becomes text, never markup. */

/** @typedef {Node | string | number | false | null | undefined} Part */
/** @typedef {Part | Part[]} Child */

/**
 * An attribute whose value is a function is an event's listener, and one that is false or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children. Focus returns to the control with the same `data-focus`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-focus");
  const parts = children.flat().filter((part) => part !== false && part !== null && part !== undefined);
  element.replaceChildren(...parts.map((part) => (part instanceof Node ? part : String(part))));
  if (!focused) return;
  const again = element.querySelector(`[data-focus="${CSS.escape(focused)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Parameters<typeof h>[1]} attributes
 */
export function button(label, action, attributes = {}) {
  return h("button", { type: "button", onclick: () => action(), ...attributes }, label);
}

/** The key that does what a button does. @param {string} name */
export function key(name) {
  return h("kbd", { "aria-hidden": "true" }, name);
}

/**
 * @param {string} label
 * @param {[value: string, name: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function select(label, options, chosen, choose) {
  const items = options.map(([value, name]) => h("option", { value, selected: value === chosen }, name));
  const list = h("select", { "aria-label": label, onchange: (event) => choose(event.target.value) }, items);
  return h("label", { class: "field" }, h("span", {}, label), list);
}

/**
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, body));
}

/** A chart that the server drew, with its text escaped there. @param {string | undefined} svg */
export function figure(svg) {
  return svg && h("figure", {}, new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
}

/** Whether a key belongs to an input method that is composing a syllable. @param {KeyboardEvent} event */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

/** Whether a key is meant for a field or a button, and so is no shortcut. @param {KeyboardEvent} event */
export function isTaken(event) {
  const target = /** @type {Element} */ (event.target);
  const presses = ["Enter", " "].includes(event.key) && target.matches("button, a, summary");
  return isComposing(event) || presses || target.matches("input:not([type=checkbox]), textarea, select");
}
