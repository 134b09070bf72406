// A form with data-call="METHOD /path" sends its fields to the API as JSON. A refusal is shown beside it, and
// leaves what was typed. Otherwise data-show names a field of the reply to show once, and then the page is
// loaded again, or the one that data-then names.

import { alertOf, call } from "./api.js";

/**
 * @param {HTMLFormElement} form
 * @returns {{body: Record<string, unknown>, query: URLSearchParams}}
 */
function fieldsOf(form) {
  /** @type {Record<string, unknown>} */
  const body = {};
  const query = new URLSearchParams();
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))) {
    const text = field.type === "textarea" ? field.value : field.value.trim();
    if ("query" in field.dataset) query.set(field.name, String(field.checked));
    else if (field.type === "checkbox") body[field.name] = field.checked;
    else if (text === "") continue;
    else if (field.type === "number") body[field.name] = Number(text);
    else if (field.type === "date") body[field.name] = text + "T00:00:00Z";
    else if ("list" in field.dataset) body[field.name] = text.split(/[\s,]+/).filter(Boolean);
    else body[field.name] = text;
  }
  return { body, query };
}

/**
 * Shows a text until its reader closes it.
 * @param {string} title
 * @param {string} text
 * @returns {Promise<unknown>}
 */
function show(title, text) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("answer"));
  dialog.querySelector("h2")?.replaceChildren(title);
  dialog.querySelector("pre")?.replaceChildren(text);
  dialog.showModal();
  return new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const settings = { ...form.dataset, ...event.submitter?.dataset };
  if (!settings.call) return;
  event.preventDefault();
  if (form.ariaBusy || (settings.confirm && !confirm(settings.confirm))) return;
  form.ariaBusy = "true";
  form.querySelector(".alert")?.remove();
  try {
    const [method, path] = settings.call.split(" ");
    const { body, query } = fieldsOf(form);
    const reply = await (await call(method, `${path}?${query}`, body)).json();
    if (settings.show) await show(settings.title ?? "", reply[settings.show]);
    if (query.get("dry_run") === "true") return;
    if (settings.then) location.assign(settings.then.replace("{id}", encodeURIComponent(reply.id)));
    else location.reload();
  } catch (error) {
    form.append(alertOf(error));
  } finally {
    form.ariaBusy = null;
  }
});

document.addEventListener("click", async (event) => {
  const button = /** @type {HTMLElement} */ (event.target);
  if ("print" in button.dataset) print();
  if ("copy" in button.dataset && button.previousElementSibling) {
    getSelection()?.selectAllChildren(button.previousElementSibling); // all that a page without TLS may do
    await navigator.clipboard?.writeText(button.previousElementSibling.textContent ?? "").then(() => button.replaceChildren("Copied"));
  }
});
