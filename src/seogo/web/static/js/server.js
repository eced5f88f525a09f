/** Calls to the server. A call that fails throws an error in the person's language. */

import { h } from "./dom.js";
import { language, say } from "./language.js";
import { showNotice } from "./notices.js";

/** The server could not be reached, or could not write. Trying again may help. */
export class Unreachable extends Error {}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function request(method, path, body) {
  const form = body instanceof FormData;
  const response = await fetch(`/api/${path}`, {
    method,
    headers: { "Accept-Language": language, ...(form ? {} : { "Content-Type": "application/json" }) },
    body: form ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Unreachable(say("Seogo does not answer. Start it again.", "Seogo가 응답하지 않습니다. 다시 실행하세요."));
  });
  if (response.ok) return response;
  const fault = { detail: say("Seogo failed. Please report it.", "Seogo 내부 오류입니다. 개발자에게 알려 주세요.") };
  const { detail } = await response.json().catch(() => fault);
  throw response.status >= 500 ? new Unreachable(detail) : new Error(detail);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const response = await request(method, path, body);
  return response.status === 204 ? null : response.json();
}

/** @param {Record<string, string | File[]>} fields */
export function formOf(fields) {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) form.append(name, value);
  }
  return form;
}

/** @param {string} work @param {object} wish */
export async function download(work, wish) {
  const response = await request("POST", `works/${work}/download`, wish);
  const name = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "");
  const address = URL.createObjectURL(await response.blob());
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  const notices = response.headers.get("Seogo-Notices");
  if (notices) showNotice(decodeURIComponent(notices));
}
