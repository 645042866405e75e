// The `html` format in a real browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DIAMOND, HOSTILE, deadLinks, manyPhases, plan, project, roadmap, vault } from "./fixtures.js";
import { audit, commit, visit, write } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

const shop = write(project());
commit(shop, "src/basket.py", ["2026-02-01", "2026-04-01", "2026-04-02", "2026-04-03"]);
const { url, findings } = audit(shop, ["check", "--repo", "shop=."]);

test("the filters show what JSON has, by severity, rule, target and path", () =>
  visit(url, {}, async (page) => {
    /** @param {(finding: typeof findings[0]) => boolean} wanted */
    const expect = async (wanted) => {
      const expected = findings.filter(wanted).map((it) => `${it.severity} ${it.rule} ${it.path}`);
      assert(expected.length > 0);
      assert.deepEqual((await listed(page)).sort(), expected.sort());
    };
    await expect(() => true);
    assert.equal(await page.locator(".finding .tag").count(), findings.filter((it) => it.fixable).length);
    await page.getByRole("checkbox", { name: "major" }).uncheck();
    await expect((it) => it.severity !== "major");
    await page.getByLabel("Path", { exact: true }).fill(" NOTES\\shop");
    await expect((it) => it.severity !== "major" && it.path.startsWith("notes/shop"));
    await page.getByLabel("Rule").selectOption("roadmap/status-drift");
    assert.deepEqual(await listed(page), []);
    assert(await page.getByText("No finding matches").isVisible());
    await page.getByRole("button", { name: "Clear" }).click();
    await page.getByLabel("Rule").selectOption("roadmap/status-drift");
    await expect((it) => it.rule === "roadmap/status-drift");
    assert.equal(await page.getByRole("status").innerText(), `1 of ${findings.length} findings`);
    await page.getByRole("button", { name: "Clear" }).click();
    await page.getByLabel("Target").selectOption("plan docs/search.md");
    await expect((it) => it.path === "docs/search.md");
  }));

test("the keyboard reaches every control, and moves through the findings", () =>
  visit(url, {}, async (page) => {
    const controls = await page.locator("a, button, input, select, summary, [tabindex='0']").filter({ visible: true }).count();
    for (let step = 0; step < controls; step++) {
      await page.keyboard.press("Tab");
      assert.equal(await page.locator(":focus").evaluate((it) => getComputedStyle(it).outlineStyle), "solid");
    }
    assert.equal(await page.innerText(":focus"), "Link");
    await page.keyboard.press("/");
    await page.keyboard.type("jk/");
    assert.equal(await page.inputValue("#path"), "jk/");
    await page.keyboard.press("Escape");
    await page.keyboard.type(".planning");
    await page.keyboard.press("Enter");
    const [first, second] = await ids(page.locator(".finding:visible"));
    assert.equal(await focused(page), first);
    await page.keyboard.press("j");
    assert.equal(await focused(page), second);
    await page.keyboard.press("k");
    assert.equal(await focused(page), first);
    await page.getByRole("checkbox", { name: "major" }).press("Space");
    assert(!(await page.isVisible(`#${first}`)));
  }));

test("the pictures mark drift and stale docs, and lead to their findings", () =>
  visit(url, {}, async (page) => {
    assert.deepEqual(await page.locator(".phase .drift").allInnerTexts(), ["CART-02 Pending"]);
    await page.fill("#path", "nothing");
    await page.locator(".drifts a").press("Enter");
    assert.match(await page.innerText(":focus"), /Phase 1 is ticked[^]*CART-02 is Pending/);
    await page.locator(".stale-docs").getByRole("link", { name: "Fix - Totals.md" }).click();
    assert.equal(await page.getAttribute(":focus", "data-rule"), "vault/stale-doc");

    const count = page.locator(".feature", { hasText: "stale doc" }).getByRole("link", { name: "minor" });
    await count.click();
    const paths = await listed(page);
    assert.equal(`${paths.length} minor`, await count.innerText());
    assert(paths.every((it) => it.includes("notes/shop/basket/")));
    assert.equal(await page.innerText(".outline"), "Critical path: 1 → 3 → 4");
  }));

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`all text has a contrast of 4.5 in ${colorScheme}`, () =>
    visit(url, { colorScheme }, async (page) => {
      const { isDark, texts, faint } = await page.evaluate(measureContrast);
      assert.equal(isDark, colorScheme === "dark");
      assert(texts > 100);
      assert.deepEqual(faint, []);
    }));
}

test("a narrow window does not scroll sideways", () =>
  visit(url, { viewport: { width: 320, height: 640 } }, async (page) => {
    assert.equal(await overflow(page), 0);
    assert.equal(await page.locator(".graph svg:visible").count(), 1);
  }));

test("without script, the verdicts and all findings show, and no dead control does", () =>
  visit(audit(write({ ...project(), ...deadLinks(2, 40) })).url, { javaScriptEnabled: false }, async (page) => {
    assert.match(await page.innerText("#verdicts"), /blocked[^]*not run[^]*issues/);
    const all = await page.locator(".finding").count();
    assert(all > 80);
    assert.equal(await page.locator(".finding:visible").count(), all);
    assert.equal(await page.locator("button:visible, input:visible").count(), 0);
  }));

test("text from the files stays text", () => {
  const name = HOSTILE.replaceAll("/", "");
  const root = write({
    ...roadmap(HOSTILE + "w".repeat(100_000)),
    [`docs/${name}.md`]: plan(DIAMOND.map((phase) => ({ ...phase, name: `\`${HOSTILE}\`` }))),
    ...vault(name, name),
  });
  return visit(audit(root).url, { viewport: { width: 400, height: 800 } }, async (page) => {
    assert.equal(await page.locator("img, [onload], [onerror], body script").count(), 0);
    const text = await page.innerText("body");
    assert(text.includes(`</script><!--<img src=x onerror=alert(1)>'"><svg onload=alert(1)>&amp;\\u{202e}\\u{1b}[31m`));
    assert(!text.includes("\u202e") && !text.includes("\u001b") && !text.includes("w".repeat(500)));
    assert.match(text, /Made by docvitals/);
    assert.equal(await overflow(page), 0);
    await page.locator(".feature", { hasText: "onerror" }).getByRole("link").first().click();
    assert.match((await listed(page))[0], /onerror/);
  });
});

test("the policy stops a script that is not the page's own", () =>
  visit(url, {}, async (page) => {
    page.removeAllListeners("console");
    await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
    });
    assert.equal(await page.title(), "shop · docvitals");
  }));

test("200 phases are drawn inside the picture with no overlap, with a cycle or without", async () => {
  const cyclic = manyPhases(200);
  cyclic[0].needs = [200];
  for (const phases of [manyPhases(200), cyclic]) {
    await visit(audit(write({ "plan.md": plan(phases) })).url, {}, async (page) => {
      const frame = await page.locator(".graph svg:visible").boundingBox();
      const boxes = await page.locator(".node:visible").evaluateAll((nodes) => nodes.map((it) => it.getBoundingClientRect()));
      assert(frame);
      assert.equal(boxes.length, 200);
      for (const [at, a] of boxes.entries()) {
        assert(a.left >= frame.x && a.right <= frame.x + frame.width);
        assert(a.top >= frame.y && a.bottom <= frame.y + frame.height);
        assert(boxes.slice(0, at).every((b) => a.left > b.right || b.left > a.right || a.top > b.bottom || b.top > a.bottom));
      }
      assert.equal((await page.locator(".node.in-cycle").count()) > 0, phases === cyclic);
      assert.equal((await page.locator(".node.on-path").count()) > 0, phases !== cyclic);
    });
  }
});

test("10,000 findings are paged, filtered and linked to", (context) => {
  const big = audit(write(deadLinks(100, 100)));
  return visit(big.url, {}, async (page) => {
    const load = await page.evaluate(() => performance.getEntriesByType("navigation")[0].duration);
    assert.equal(await page.innerText("#status"), "10,000 findings, 50 shown");
    const all = await ids(page.locator(".finding"));
    await page.click("#more");
    assert.equal(await page.innerText("#status"), "10,000 findings, 100 shown");
    assert.equal(await focused(page), all[50]);

    const filter = await page.locator("#path").evaluate((/** @type {HTMLInputElement} */ input) => {
      const start = performance.now();
      input.value = "note-77.md";
      input.dispatchEvent(new Event("input", { bubbles: true }));
      document.body.getBoundingClientRect();
      return performance.now() - start;
    });
    assert.equal(await page.innerText("#status"), "100 of 10,000 findings, 50 shown");
    await page.click("#all");
    assert.deepEqual(await listed(page), Array(100).fill("minor vault/dead-link wiki/note-77.md"));

    await page.goto(`${big.url}#${all[9999]}`);
    await page.waitForFunction((id) => document.activeElement?.id === id, all[9999]);
    assert.equal(await page.innerText("#status"), "10,000 findings, 51 shown");
    context.diagnostic(`${(big.bytes / 1e6).toFixed(1)} MB; load ${load.toFixed()} ms; filter ${filter.toFixed()} ms`);
  });
});

/** @param {Page} page */
function listed(page) {
  const describe = (/** @type {HTMLElement[]} */ cards) =>
    cards.filter((it) => it.checkVisibility()).map(({ dataset }) => `${dataset.severity} ${dataset.rule} ${dataset.path}`);
  return page.locator(".finding").evaluateAll(describe);
}

/** @param {import("playwright-core").Locator} elements */
function ids(elements) {
  return elements.evaluateAll((all) => all.map((it) => it.id));
}

/** @param {Page} page */
function focused(page) {
  return page.evaluate(() => document.activeElement?.id);
}

/** @param {Page} page */
function overflow(page) {
  return page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
}

/** Runs in the page. Contrast is as WCAG 2 defines it, between each text and the backgrounds behind it. */
function measureContrast() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  /** @param {string[]} colours Painted one over another. */
  const luminance = (colours) => {
    if (!canvas) throw new Error("no canvas");
    for (const colour of colours) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const parts = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255);
    const [red, green, blue] = parts.map((it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  /** @type {(element: Element | null) => string[]} */
  const behind = (element) => (element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : []);
  const texts = [...document.body.querySelectorAll("*")].filter(
    (it) => it.checkVisibility() && [...it.childNodes].some((node) => node instanceof Text && node.data.trim()),
  );
  const faint = texts.filter((it) => {
    const [a, b] = [luminance(behind(it)) + 0.05, luminance([getComputedStyle(it).color]) + 0.05];
    return Math.max(a / b, b / a) < 4.5;
  });
  return { isDark: luminance(behind(document.body)) < 0.5, texts: texts.length, faint: faint.map((it) => it.outerHTML) };
}
