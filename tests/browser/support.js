// Each file of tests has one browser, one `ludograph serve` and one file server for the site. Each
// test has a fresh page, once for each of the two hosts.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { HOSTS, IS_FIREFOX, launchBrowser } from "./hosts.js";

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { Host } from "./hosts.js" */

/** Stock Firefox cannot be made to act as a phone, so there only the size is a phone's. */
const TOUCH = IS_FIREFOX ? {} : { hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 360, height: 640 }, ...TOUCH };
export const LANDSCAPE = { viewport: { width: 667, height: 340 }, ...TOUCH };

export const EASY =
  "3.461...57.8...3.6...9.34..8.7...51..2.7.5.4.6...91..248.352..7......9..1.6..928.";
export const SOLVED =
  "394617825718524396562983471837246519921735648645891732489352167273168954156479283";

/** @type {Record<string, Host>} */
export const hosts = {};
/** @type {Browser} */
let browser;

before(async () => {
  for (const [name, start] of HOSTS) hosts[name] = await start();
  browser = await launchBrowser();
});

after(async () => {
  await Promise.all(Object.values(hosts).map((host) => host.stop()));
  await browser?.close();
});

/**
 * Opens an address in a fresh profile. It fails on a script error, a breach of the page's policy,
 * a missing file or a request for anything outside the host's folder.
 * @param {string} address
 * @param {string} link
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} device
 */
export async function withPage(address, link, body, device = LAPTOP) {
  const context = await browser.newContext(device);
  // Keeping a copy for use offline takes a while, and has a test of its own.
  if (address === hosts.site?.address) {
    await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
  }
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(30_000);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      // The browser logs the 400 that bad input gets, and the requests that a test makes fail.
      const isExpected = /400|ERR_FAILED/.test(message.text());
      if (message.type() === "error" && !isExpected) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(address)) faults.push(request.url());
    });
    await page.goto(address + link);
    await body(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/**
 * A test that is run on each host.
 * @param {string} name
 * @param {string} link
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} [device]
 */
export function visit(name, link, body, device) {
  for (const [host] of HOSTS) {
    test(`${name} (${host})`, () => withPage(hosts[host].address, link, body, device));
  }
}

/**
 * Makes every request to the engine fail, by either transport, until the returned function is run.
 * @param {Page} page
 */
export async function breakEngine(page) {
  const mend = await page.evaluateHandle(() => {
    const [{ fetch }, { postMessage }] = [window, Worker.prototype];
    window.fetch = () => Promise.reject(new TypeError("the server has gone"));
    Worker.prototype.postMessage = function () {
      this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
    };
    return () => void ([window.fetch, Worker.prototype.postMessage] = [fetch, postMessage]);
  });
  return () => mend.evaluate((mend) => mend());
}

/**
 * Touches an element, or clicks it where the browser has no touch.
 * @param {Locator} locator
 */
export function tap(locator) {
  return IS_FIREFOX ? locator.click() : locator.tap();
}

/**
 * Waits until the ids of the elements that match end in just these names.
 * @param {Page} page
 * @param {string} selector
 * @param {string[]} names
 */
export async function shows(page, selector, names) {
  const found = page.locator(selector);
  for (const name of names) await found.and(page.locator(`[id$="-${name}"]`)).waitFor();
  await counts(found, names.length);
}

/**
 * Waits until both views of the Sudoku show these symbols.
 * @param {Page} page
 * @param {string} symbols
 */
export async function showsDigits(page, symbols) {
  /** @param {string} symbols */
  const isShown = (symbols) =>
    ["cell", "vertex"].every((view) =>
      [...symbols].every((symbol, cell) => {
        const node = document.getElementById(`${view}-${cell}`);
        return node && (node.querySelector(".digit")?.textContent ?? ".") === symbol;
      }),
    );
  await page.waitForFunction(isShown, symbols);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/**
 * A part of the game or dialog on show.
 * @param {Page} page
 * @param {string} name
 */
export function part(page, name) {
  return page.locator(`[data-part="${name}"]:visible`);
}

/**
 * Waits until the game's card says this.
 * @param {Page} page
 * @param {string | RegExp} hasText
 */
export function told(page, hasText) {
  return part(page, "message").filter({ hasText }).waitFor();
}

/**
 * Waits until there are exactly so many.
 * @param {Locator} locator
 * @param {number} count
 */
export async function counts(locator, count) {
  if (count > 0) await locator.nth(count - 1).waitFor({ state: "attached" });
  await locator.nth(count).waitFor({ state: "detached" });
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await part(page, "paste").click();
  await part(page, "text").fill(text);
  await part(page, "submit").click();
}

/** @param {Locator} locator */
export async function boxOf(locator) {
  return (await locator.boundingBox()) ?? assert.fail("it is not on show");
}

/** @param {Locator} locator */
export async function centre(locator) {
  const box = await boxOf(locator);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
