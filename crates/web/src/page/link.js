// The address always names the position on show: `#GAME?NAME=VALUE&...`.

/** @typedef {Record<string, string | undefined>} Fields */

export function readLink() {
  const [game, ...rest] = location.hash.slice(1).split("?");
  return { game, fields: new URLSearchParams(rest.join("?")) };
}

/**
 * Leaves out the empty fields. Does nothing if another game is on show by now.
 * @param {string} game
 * @param {Fields} fields
 */
export function writeLink(game, fields) {
  if (document.getElementById(game)?.hidden) return;
  /** @param {string} value */
  const escape = (value) => encodeURIComponent(value).replace(/%2C|%3A/g, decodeURIComponent);
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    value ? [`${name}=${escape(value)}`] : [],
  );
  // Chat programs take a final full stop for the end of the sentence.
  const hash = `#${game}?${pairs.join("&")}`.replace(/\.$/, "%2E");
  try {
    if (hash !== location.hash) history.replaceState(null, "", hash);
  } catch {
    // Some browsers refuse a quick run of changes. The next one makes up for it.
  }
}
