// Runs docvitals on scratch files, and opens its page in the Chromium on PATH.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

assert(process.env.DOCVITALS, "Set DOCVITALS to the path of the docvitals binary.");
const binary = resolve(process.env.DOCVITALS);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "docvitals-")));
const env = { PATH: process.env.PATH, HOME: scratch, TZ: "UTC", GIT_CONFIG_NOSYSTEM: "1" };

/** @type {import("playwright-core").Browser | undefined} */
let browser;

before(async () => {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const executablePath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert(executablePath, "No chromium is on PATH.");
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

/** @param {import("./fixtures.js").Files} files Written to a new folder, whose path is returned. */
export function write(files) {
  const root = join(mkdtempSync(join(scratch, "run-")), "shop");
  mkdirSync(root);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

/**
 * Changes one source file and commits everything, once on each day.
 * @param {string} root
 * @param {string} file
 * @param {string[]} days
 */
export function commit(root, file, days) {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  for (const day of days) {
    const dates = { GIT_AUTHOR_DATE: `${day}T10:00:00Z`, GIT_COMMITTER_DATE: `${day}T10:00:00Z` };
    writeFileSync(join(root, file), `day = "${day}"\n`.repeat(20));
    for (const command of [["init", "-q"], ["add", "-A"], ["commit", "-qm", `Change prices on ${day}`]]) {
      const identity = ["-c", "user.name=Tests", "-c", "user.email=tests@example.com"];
      execFileSync("git", [...identity, ...command], { cwd: root, env: { ...env, ...dates }, stdio: "pipe" });
    }
  }
}

/**
 * @typedef {{rule: string, severity: string, path: string, fixable: boolean}} Finding
 * @param {string} root
 * @param {string[]} [command]
 * @returns {{url: string, bytes: number, findings: Finding[]}} The page, and the same run's findings from JSON.
 */
export function audit(root, command = ["check"]) {
  /** @param {string} format */
  const run = (format) => {
    const flags = ["--format", format, "--now", "2026-06-30T12:00:00Z"];
    const result = spawnSync(binary, [...command, ...flags], { cwd: root, env, encoding: "utf8", maxBuffer: 2 ** 28 });
    assert(result.stdout, result.error ?? result.stderr);
    return result.stdout;
  };
  const [file, html] = [join(root, "..", "report.html"), run("html")];
  writeFileSync(file, html);
  /** @type {{targets: {findings: Finding[]}[]}} */
  const json = JSON.parse(run("json"));
  return { url: pathToFileURL(file).href, bytes: html.length, findings: json.targets.flatMap((it) => it.findings) };
}

/**
 * Hands the page to `use`, and then fails on any other request, console message, exception or dialog.
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 */
export async function visit(url, options, use) {
  assert(browser);
  const context = await browser.newContext({ offline: true, ...options });
  context.setDefaultTimeout(120_000);
  try {
    const page = await context.newPage();
    /** @type {string[]} */
    const surprises = [];
    page.on("request", (request) => request.url().split("#")[0] === url.split("#")[0] || surprises.push(request.url()));
    page.on("console", (message) => surprises.push(message.text()));
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on("dialog", (dialog) => surprises.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    await page.goto(url);
    await use(page);
    assert.deepEqual(surprises, []);
  } finally {
    await context.close();
  }
}
