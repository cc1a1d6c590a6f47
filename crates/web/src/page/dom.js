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
 * The value of the checked radio button, or of the pressed button, in a group.
 * @param {ParentNode} group
 */
export function chosen(group) {
  return find(group, ':checked, [aria-pressed="true"]', Element).getAttribute("value") ?? "";
}

/**
 * @param {ParentNode} group
 * @param {string} value
 */
export function choose(group, value) {
  for (const input of group.querySelectorAll("input")) input.checked = input.value === value;
  for (const key of group.querySelectorAll("button")) key.ariaPressed = String(key.value === value);
}

/**
 * Turns a button on or off. Unlike `disabled`, this does not make it lose the keyboard's focus.
 * @param {HTMLButtonElement} button
 * @param {unknown} isOn
 */
export function enable(button, isOn) {
  button.ariaDisabled = String(!isOn);
}

/** Gives the keyboard to the first board on show, unless a board has it. */
export function focusBoard() {
  /** @type {SVGSVGElement[]} */
  const boards = Array.from(document.querySelectorAll("section:not([hidden]) svg[tabindex]"));
  if (boards.some((board) => board === document.activeElement)) return;
  boards.find((board) => board.getBoundingClientRect().width)?.focus({ preventScroll: true });
}

/**
 * Replaces an element's children. If one of them had the keyboard's focus, that stays nearby.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...children);
  if (!(focused instanceof HTMLElement)) return;
  const heir = focused.isConnected ? focused : parent.querySelector("button");
  if (heir) heir.focus({ preventScroll: true });
  else focusBoard();
}

/**
 * Selects the option that has this value, or else the first.
 * @param {HTMLSelectElement} select
 * @param {string | undefined} value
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
  const body = rest.map((child) => (typeof child === "string" ? html("p", {}, child) : child));
  const children = [html("h3", {}, title), ...body];
  // Writing the same again would have it read out again, and would lose a click in progress.
  const text = children.map((child) => child.textContent).join("");
  if (card.dataset.tone === tone && card.textContent === text) {
    if (body.every((child) => !(child instanceof HTMLButtonElement) || child.isConnected)) return;
  }
  card.dataset.tone = tone;
  refill(card, ...children);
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
