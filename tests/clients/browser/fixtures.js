// The files that the test audits.

/** @typedef {Record<string, string>} Files */
/** @typedef {{name: string, size: string, needs: number[]}} Phase */

export const HOSTILE = `</script><!--<img src=x onerror=alert(1)>'"><svg onload=alert(1)>&amp;\u202e\u001b[31m`;

/** @type {Phase[]} A diamond whose heavier side is phase 3, and an edge that skips it. */
export const DIAMOND = [
  { name: "Schema", size: "M", needs: [] },
  { name: "Import", size: "S", needs: [1] },
  { name: "Search index", size: "XL", needs: [1] },
  { name: "Results page", size: "L", needs: [1, 2, 3] },
];

/** @returns {Files} A roadmap with drift, a plan with faults, and a vault with a fault in one feature. */
export function project() {
  return { ...roadmap("Basket"), "docs/search.md": plan(DIAMOND), ...vault("basket", "Nowhere") };
}

/**
 * @param {string} name Of phase 1, which is ticked though CART-02 is pending.
 * @returns {Files}
 */
export function roadmap(name) {
  return {
    ".planning/PROJECT.md": "# Shop\n",
    ".planning/STATE.md": "Phase: 2 of 3 (Payment)\nStatus: planned\nNext: /cad-execute 2\nUpdated: 2026-06-01\n",
    ".planning/ROADMAP.md": `## Phases\n\n- [x] **Phase 1: ${name}**\n- [ ] **Phase 2: Payment**\n`,
    ".planning/REQUIREMENTS.md":
      "## Traceability\n\n| Requirement | Phase | Status |\n|---|---|---|\n" +
      "| CART-01 | Phase 1 | Complete |\n| CART-02 | Phase 1 | Pending |\n| PAY-01 | Phase 2 | Pending |\n",
  };
}

/** @param {Phase[]} phases */
export function plan(phases) {
  const sections = phases.map(({ name }, at) => `### Phase ${at + 1}: ${name}\n\nCreate \`src/step${at}.py\`.\n`);
  const rows = phases.map(({ size, needs }, at) => `| Phase ${at + 1} | ${size} | ${needs.join(", ") || "—"} |\n`);
  return (
    `---\ntype: plan\ntitle: Search\n---\n\n## Phases\n\n${sections.join("\n")}\n` +
    `## Complexity and Sequencing\n\n| Phase | Size | Depends on |\n|---|---|---|\n${rows.join("")}`
  );
}

/**
 * @param {number} count
 * @returns {Phase[]} Each needs two of the twelve before it.
 */
export function manyPhases(count) {
  return Array.from({ length: count }, (_, at) => ({
    name: `Move service ${at + 1}`,
    size: ["S", "M", "L", "XL"][(at * 7) % 4],
    needs: [...new Set([at - 3 - ((at * 5) % 7), at - 4 - ((at * at) % 8)])].filter((need) => need > 0),
  }));
}

/**
 * @param {string} feature Its one doc is dated 2026-03-01, lists `src/basket.py` and has a dead link.
 * @param {string} link
 * @returns {Files}
 */
export function vault(feature, link) {
  /** @type {(type: string, name: string) => string} */
  const head = (type, name) => `---\ndate: 2026-03-01\ntags: [shop, ${JSON.stringify(name)}, type/${type}]\n---\n\n`;
  return {
    "notes/.spine/config.json": "{}\n",
    [`notes/shop/${feature}/Basket.md`]: `${head("spine", feature)}## Fixes\n\n- [[Fix - Totals]]\n`,
    [`notes/shop/${feature}/Fix - Totals.md`]: `${head("fix", feature)}**Files changed:** \`src/basket.py\`\n\nSee [[${link}]].\n`,
    "notes/shop/basket-admin/Basket Admin.md": `${head("spine", "basket-admin")}See [[Basket#Prices]].\n`,
    "notes/shop/payment/Payment.md": `${head("spine", "payment")}Cards and vouchers.\n`,
  };
}

/**
 * @param {number} notes
 * @param {number} links In each note, all dead.
 * @returns {Files}
 */
export function deadLinks(notes, links) {
  /** @param {number} note */
  const text = (note) => Array.from({ length: links }, (_, at) => `See [[Missing ${note} ${at}]] too.\n`).join("");
  const files = Array.from({ length: notes }, (_, note) => [`wiki/note-${note}.md`, text(note)]);
  return { "wiki/.obsidian/app.json": "{}\n", ...Object.fromEntries(files) };
}
