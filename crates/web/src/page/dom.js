// Making and finding elements. Text only ever enters the page as text nodes.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * The names whose value is true, for a `class` attribute.
 * @param {Record<string, unknown>} names
 */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/**
 * @template {Element} E
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => E} kind
 */
export function find(root, selector, kind) {
  const element = root.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${selector}`);
}

/**
 * Finds the elements marked `data-part` under `root`.
 * @param {ParentNode} root
 */
export function partsOf(root) {
  /**
   * @template {Element} E
   * @param {new () => E} kind
   */
  const of = (kind) => (/** @type {string} */ name) => find(root, `[data-part="${name}"]`, kind);
  return {
    any: of(HTMLElement),
    button: of(HTMLButtonElement),
    input: of(HTMLInputElement),
    select: of(HTMLSelectElement),
    area: of(HTMLTextAreaElement),
    svg: of(SVGSVGElement),
  };
}

/**
 * The value of the checked radio button in a group.
 * @param {ParentNode} group
 */
export function chosen(group) {
  return find(group, ":checked", HTMLInputElement).value;
}

/**
 * Checks the radio button that has this value, if there is one.
 * @param {ParentNode} group
 * @param {string | null} value
 */
export function choose(group, value) {
  for (const input of group.querySelectorAll("input")) input.checked ||= input.value === value;
}

/**
 * Selects the option that has this value, or else the first.
 * @param {HTMLSelectElement} select
 * @param {string | null} value
 */
export function pick(select, value) {
  select.value = value ?? "";
  select.selectedIndex = Math.max(select.selectedIndex, 0);
}

/**
 * Fills a card with a heading and what follows it. Strings become paragraphs.
 * @param {HTMLElement} card
 * @param {"plain" | "good" | "bad" | "hint" | "busy"} tone
 * @param {Child} title
 * @param {Child[]} rest
 */
export function say(card, tone, title, ...rest) {
  card.dataset.tone = tone;
  const body = rest.map((child) => (typeof child === "string" ? html("p", {}, child) : child));
  card.replaceChildren(html("h3", {}, title), ...body);
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action) {
  return Object.assign(html("button", { type: "button" }, label), { onclick: action });
}

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const element = find(document, "#toast", HTMLElement);
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element.replaceChildren(), 2000 + 50 * text.length);
}
