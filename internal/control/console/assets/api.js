// How a page calls the management API.

/**
 * Calls the API with the visitor's session, and throws its refusal as an Error.
 * @param {string} method
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function call(method, path, body, signal) {
  const token = document.querySelector('meta[name="form-token"]')?.getAttribute("content") ?? "";
  const response = await fetch("/call" + path, {
    method, signal, body: JSON.stringify(body), headers: { "Content-Type": "application/json", "X-Form-Token": token },
  });
  if (response.status === 401) throw new Error("Your session has ended. Sign in again in another tab, then load this page again.");
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    const field = problem.errors?.[0];
    throw new Error(field ? `${field.location}: ${field.message}` : problem.detail ?? problem.error?.message ?? response.statusText);
  }
  return response;
}

/**
 * Makes an element that holds only text, whatever that text is.
 * @param {string} tag
 * @param {string} className
 * @param {string} text
 * @returns {HTMLElement}
 */
export function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * @param {unknown} error
 * @returns {HTMLElement}
 */
export function alertOf(error) {
  const alert = element("p", "alert", error instanceof Error ? error.message : String(error));
  alert.role = "alert";
  return alert;
}
