// Starts a browser, and the two hosts of the page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";

/** @typedef {{address: string, stop: () => Promise<unknown>}} Host */

export const IS_FIREFOX = process.env.BROWSER === "firefox";
export const TARGET =
  process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));

/**
 * @param {string} variable The setting that may name the program.
 * @param {string[]} names
 */
function findProgram(variable, names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env[variable] ?? paths.find(existsSync) ?? assert.fail(`set ${variable}`);
}

export function launchBrowser() {
  if (IS_FIREFOX) {
    // package.json pins Playwright, as version 1.66 sends a command that Firefox 153 lacks.
    const executablePath = findProgram("FIREFOX", ["firefox", "firefox-esr"]);
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Runs a program whose first line of output holds its address.
 * @param {string} program
 * @param {string[]} args
 * @returns {Promise<Host>}
 */
async function start(program, args, folder = "") {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "ignore"] });
  await once(child, "spawn");
  const ended = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  const stop = () => (child.kill(), ended);
  return { address: /http:\S+\//.exec(line)?.[0] + folder, stop };
}

function startServer() {
  const program = process.env.LUDOGRAPH ?? path.join(TARGET, "debug", "ludograph");
  return start(program, ["serve", "--port", "0"]);
}

/** A plain file server, which has the site under a sub-path and adds no headers. */
export function startSite() {
  assert.ok(existsSync(path.join(TARGET, "site")), "run scripts/build-site first");
  const options = ["--bind", "127.0.0.1", "--directory", TARGET];
  return start("python3", ["-u", "-m", "http.server", "0", ...options], "site/");
}

/** Both hosts, or those that the setting `HOSTS` names. */
export const HOSTS = Object.entries({ server: startServer, site: startSite }).filter(
  ([name]) => process.env.HOSTS?.includes(name) ?? true,
);
