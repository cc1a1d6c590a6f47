// The address always names the position on show: `#GAME?NAME=VALUE&...`.

import { Refusal } from "./api.js";

/** @typedef {Record<string, string | undefined>} Fields */

export function readLink() {
  const [game, ...rest] = location.hash.slice(1).split("?");
  /** @type {Fields} */
  const fields = Object.fromEntries(new URLSearchParams(rest.join("?")));
  return { game, fields };
}

/**
 * The part from `#` on, if the text is a link to this page on any host.
 * @param {string} text
 */
export function linkIn(text) {
  return /^\S*(#(?:sudoku|hex|kayles|geography)\?\S+)$/.exec(text.trim())?.[1];
}

/**
 * Leaves out the empty fields.
 * @param {string} game
 * @param {Fields} fields
 */
export function makeLink(game, fields) {
  /** @param {string} value */
  const escape = (value) => encodeURIComponent(value).replace(/%2C|%3A/g, decodeURIComponent);
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    value ? [`${name}=${escape(value)}`] : [],
  );
  // Chat programs take a final full stop for the end of the sentence.
  return `#${game}?${pairs.join("&")}`.replace(/\.$/, "%2E");
}

/**
 * @param {string} link
 * @param {string} id The game, which Back and Forward return to even if it has gone on since.
 * @param {boolean} isNewPage Whether Back should lead to the address that this one follows.
 */
export function writeLink(link, id, isNewPage) {
  if (link === location.hash && history.state === id) return;
  try {
    if (isNewPage && link !== location.hash) history.pushState(id, "", link);
    else history.replaceState(id, "", link);
  } catch {
    // Some browsers refuse a quick run of changes. The next one makes up for it.
  }
}

/**
 * The items of a field that lists them with commas.
 * @param {string | undefined} field
 */
export function listIn(field) {
  return field?.split(",").filter(Boolean) ?? [];
}

/**
 * A field that must be one of these values. If it is absent, it is the first.
 * @param {Fields} fields
 * @param {string} name
 * @param {string[]} values
 */
export function choiceIn(fields, name, values) {
  const value = fields[name] || values[0];
  if (values.includes(value)) return value;
  throw new Refusal(`its “${name}” is “${value}”, and should be one of ${values.join(", ")}`);
}

/**
 * @param {string} text
 * @param {string} name The field that holds it.
 */
export function numberIn(text, name) {
  if (/^\d{1,6}$/.test(text)) return Number(text);
  throw new Refusal(`its “${name}” holds “${text}”, which is not a number`);
}
