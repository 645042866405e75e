// What the page says is whole and true: its counts, its names and its pictures.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deadLinks, plan, project, roadmap } from "./fixtures.js";
import { audit, visit, write } from "./harness.js";

const { url, findings } = audit(write({ ...project(), "docs/unsized.md": plan([{ name: "Schema", size: "", needs: [] }]) }));

test("each choice counts what it would show under the other filters", () =>
  visit(url, {}, async (page) => {
    await page.fill("#path", ".planning");
    const own = findings.filter((finding) => finding.path.startsWith(".planning"));
    await page.getByRole("checkbox", { name: "major" }).uncheck();
    const major = own.filter((finding) => finding.severity === "major").length;
    assert(major > 0 && major < findings.filter((finding) => finding.severity === "major").length);
    assert.equal(await page.innerText(".toggle:has([value=major]) span"), String(major));
    assert.equal(await page.textContent("[value='roadmap/status-drift']"), "roadmap/status-drift (0)");
    await page.getByRole("checkbox", { name: "major" }).check();
    assert.equal(await page.textContent("[value='roadmap/status-drift']"), "roadmap/status-drift (1)");
  }));

test("a pasted place finds the finding that is there", () => {
  const root = write({ ...deadLinks(2, 12), ...roadmap("Basket") });
  return visit(audit(root).url, {}, async (page) => {
    const places = () => page.locator(".finding:visible").evaluateAll((cards) => cards.map((card) => card.querySelector(".place")?.textContent));
    for (const pasted of ["wiki/note-1.md:1", "./wiki/note-1.md:1:5: minor", `${root}/wiki/note-1.md:1`, "note-1.md#L1"]) {
      await page.fill("#path", pasted);
      assert.deepEqual(await places(), ["wiki/note-1.md:1:5"], pasted);
    }
    await page.fill("#path", "REQUIREMENTS.md:6");
    assert.equal(await page.getAttribute(".finding:visible", "data-rule"), "roadmap/status-drift");
  });
});

test("names keep their tags, underscores, backticks and spaces", () => {
  const names = ["Replace <Dialog> with <Sheet>", "Split __init__.py", "`cargo test`  twice"];
  const root = write({
    "a  b.md": plan(names.map((name) => ({ name, size: "S", needs: [] }))),
    "wiki/.obsidian/app.json": "{}\n",
    "wiki/Home.md": "[[Two  spaces]]\n",
  });
  return visit(audit(root).url, {}, async (page) => {
    assert.deepEqual(await page.locator(".node:visible .name").allInnerTexts(), names);
    assert.equal(await page.innerText(".target h3"), "a  b.md");
    assert.match(await page.innerText("[data-rule='vault/dead-link'] h3"), /Two {2}spaces/);
  });
});

for (const width of [1200, 400]) {
  test(`15 phases with long names show in full at ${width} pixels`, () => {
    const names = ["Move the MEMBERSHIP and billing webhooks behind one queue, with retries and a dead-letter store", "移行".repeat(30)];
    const phases = Array.from({ length: 15 }, (_, at) => ({ name: names[at % 2], size: "M", needs: at ? [at] : [] }));
    return visit(audit(write({ "plan.md": plan(phases) })).url, { viewport: { width, height: 800 } }, async (page) => {
      assert.deepEqual(await page.locator(".node:visible .name").allInnerTexts(), phases.map(({ name }) => name));
      const cut = await page.locator(".graph, .node:visible").evaluateAll((all) => all.filter((it) => it.scrollHeight > it.clientHeight).length);
      assert.equal(cut, 0);
    });
  });
}

test("a feature shows its progress, and which tasks cover each requirement", () => {
  const root = write({
    "specs/001-cart/spec.md": "### User Story 1 - Add\n\n### User Story 2 - Remove\n",
    "specs/001-cart/tasks.md": "- [x] T001 [US1] Store\n- [ ] T002 [US1] Show\n",
  });
  return visit(audit(root).url, {}, async (page) => {
    assert.equal(await page.innerText(".progress"), "1 of 2 tasks");
    const rows = await page.locator(".spec tbody tr").allTextContents();
    assert.deepEqual(rows, ["User Story 1 - AddT001 doneT002 open", "User Story 2 - RemoveNoneuncovered requirement"]);
    await page.locator(".spec tbody a").click();
    assert.equal(await page.innerText(":focus h3"), "no task cites story US2");
  });
});
