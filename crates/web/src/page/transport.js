// Carries a request to the engine in `ludograph serve`. The static site replaces this file with
// one that runs the engine in workers.

/**
 * @typedef {object} Reply
 * @property {boolean} refused Whether the request was wrong, so that sending it again is useless.
 * @property {string} text The answer in JSON, or the cause of the refusal.
 */

/**
 * Rejects if the engine gives no reply. Aborting ends the engine's work.
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export async function send(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  let response, text;
  try {
    response = await fetch(`api/${route}`, { method: "POST", headers, body, signal });
    text = await response.text();
  } catch {
    throw new Error("the engine does not answer; is “ludograph serve” still running?");
  }
  if (response.ok) return { refused: false, text };
  const isOurs = response.headers.get("Content-Type") === "application/json";
  const cause = isOurs ? JSON.parse(text).error : `the server answered ${response.status}`;
  if (response.status === 400 || response.status === 413) return { refused: true, text: cause };
  throw new Error(cause);
}
