// The address holds the view, so Back, reload and a sent link all keep it.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { deadLinks, project } from "./fixtures.js";
import { audit, visit, write } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

const { url } = audit(write(project()));

test("from a file, Back and Forward step through filters and findings, and reload keeps both", () =>
  visit(url, {}, steps));

test("the same holds when the page is served", async () => {
  const html = readFileSync(fileURLToPath(url));
  const server = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await visit(`http://127.0.0.1:${port}/`, { offline: false }, steps).finally(() => server.close());
});

test("Back returns to the place in the picture that a link was followed from", () =>
  visit(url, { viewport: { width: 1000, height: 400 } }, async (page) => {
    const link = page.locator(".drifts a");
    await link.scrollIntoViewIfNeeded();
    const before = await page.evaluate(() => scrollY);
    await link.click();
    assert((await page.evaluate(() => scrollY)) > before);
    await page.goBack();
    await page.waitForFunction((top) => Math.abs(scrollY - top) < 2, before);
  }));

test("a sent link finds its finding in a new run, and says so when that has changed or is gone", async () => {
  const root = write(deadLinks(1, 3));
  const note = join(root, "wiki/note-0.md");
  let link = "";
  await visit(audit(root).url, {}, async (page) => {
    await page.selectOption("#rule", "vault/dead-link");
    await page.locator(".finding", { has: page.locator("h3", { hasText: "Missing 0 1" }) }).getByRole("link").click();
    link = page.url();
  });
  /** @type {[string, string, RegExp][]} The note's new text, the finding that is chosen, and the notice. */
  const runs = [
    ["[[New]]\n\nSee [[Missing 0 1]] too.\n", "Missing 0 1", /^$/],
    ["Reworded: [[Missing 0 1]]\n", "Missing 0 1", /has changed or is gone/],
    ["See [[Missing 0 2]] too.\n", "", /is not in this report/],
    ["No fault is left.\n", "", /is not in this report/],
  ];
  for (const [text, chosen, notice] of runs) {
    writeFileSync(note, text);
    audit(root);
    await visit(link, {}, async (page) => {
      const headings = await page.locator(".finding:focus h3").allInnerTexts();
      assert.deepEqual(headings.map((heading) => heading.includes(chosen)), chosen ? [true] : []);
      assert.match((await page.locator("#notice:visible").allInnerTexts()).join(), notice);
    });
  }
});

test("a sent filter names its target, and matches nothing once that target is gone", async () => {
  const root = write(project());
  const link = `${audit(root).url}#findings?target=plan+docs/search.md`;
  rmSync(join(root, ".planning"), { recursive: true });
  audit(root);
  await visit(link, {}, async (page) => assert.match(await page.innerText(".finding:visible"), /docs\/search\.md/));
  rmSync(join(root, "docs"), { recursive: true });
  audit(root);
  await visit(link, {}, async (page) => {
    assert(await page.getByText("No finding matches").isVisible());
    assert.equal(await page.locator("#target :checked").textContent(), "plan docs/search.md (0)");
  });
});

/** @param {Page} page */
async function steps(page) {
  const view = () =>
    page.evaluate(() => ({
      controls: [...document.querySelectorAll("input")].map((input) => `${input.value} ${input.checked}`),
      rule: document.querySelector("select")?.value,
      shown: [...document.querySelectorAll(".finding:not([hidden])")].map((card) => card.id),
    }));
  const views = [await view()];
  for (const act of [
    () => page.getByRole("checkbox", { name: "minor" }).uncheck(),
    () => page.locator("#path").pressSequentially(".planning"),
    () => page.selectOption("#rule", "roadmap/status-drift"),
    () => page.locator(".finding:visible .link").click(),
  ]) {
    await act();
    views.push(await view());
  }
  const [chosen] = views[4].shown;
  assert.equal(new URL(page.url()).hash, `#${chosen}?severity=critical,major,info&rule=roadmap/status-drift&path=.planning`);
  await page.reload();
  assert.deepEqual(await view(), views[4]);
  assert.equal(await page.getAttribute(":focus", "id"), chosen);
  for (const earlier of views.slice(0, -1).reverse()) {
    await page.goBack();
    assert.deepEqual(await view(), earlier);
  }
  await page.goForward();
  assert.deepEqual(await view(), views[1]);
}
