// Filters and pages the findings, and keeps the view in the address. It never makes markup out of text.
// The address ends in `#ID` or `#ID?FILTERS`, where ID is that of a section or a finding.
"use strict";

/**
 * @typedef {object} Finding
 * @property {HTMLElement} card
 * @property {string} severity
 * @property {string} rule
 * @property {string} target
 * @property {string} path
 */

const FACETS = /** @type {const} */ (["severity", "rule", "target"]);
const GONE = "The linked finding is not in this report. It may have been fixed, hidden or left unchecked.";
const CHANGED = "The linked finding has changed or is gone. This one has the same rule, file and subject.";

document.documentElement.classList.add("scripted");
document.addEventListener("DOMContentLoaded", () => {
  if (document.getElementById("list")) return start();
  const explain = () => tell(address().id.startsWith("finding-") ? GONE : "");
  window.addEventListener("hashchange", explain);
  explain();
});

function start() {
  const list = element("list", HTMLElement);
  const form = element("filters", HTMLFormElement);
  const menus = { rule: element("rule", HTMLSelectElement), target: element("target", HTMLSelectElement) };
  const path = element("path", HTMLInputElement);
  const severities = [...form.querySelectorAll("input")].filter((input) => input.name === "severity");
  const pageSize = Number(list.dataset.pageSize);
  // A card has its target's number, which is short. The address has the name, which stays the same in a new run.
  const targetNames = new Map([...menus.target.options].map((option) => [option.dataset.number, option.value]));
  /** @type {Finding[]} */
  const findings = [...list.querySelectorAll("article")].map((card) => ({
    card,
    severity: card.getAttribute("data-severity") ?? "",
    rule: card.getAttribute("data-rule") ?? "",
    target: targetNames.get(card.getAttribute("data-target") ?? "") ?? "",
    path: folded(card.getAttribute("data-path") ?? ""),
  }));

  /** @type {HTMLElement[]} */
  let matching = [];
  /** @type {HTMLElement[]} */
  let shown = findings.slice(0, pageSize).map(({ card }) => card);
  let limit = pageSize;
  let isTyping = false;

  form.addEventListener("input", (event) => {
    filter();
    // All the keys of one search are one step of the history.
    record("findings", isTyping && event.target === path ? "replaceState" : "pushState");
    isTyping = event.target === path;
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    choose(shown[0]);
  });
  element("clear", HTMLElement).addEventListener("click", () => {
    setFilters(new URLSearchParams());
    record("findings", "pushState");
  });
  element("more", HTMLElement).addEventListener("click", () => extend(pageSize));
  element("all", HTMLElement).addEventListener("click", () => extend(findings.length));
  document.addEventListener("click", follow);
  document.addEventListener("keydown", shortcut);
  window.addEventListener("popstate", restore);
  restore();

  /** Makes the page show what the address says. */
  function restore() {
    const { id, filters } = address();
    isTyping = false;
    setFilters(filters);
    // In a view that the reader has been in, the browser puts the scroll position back.
    if (id.startsWith("finding-") || !history.state) goTo(id);
  }

  /**
   * @param {string} id
   * @param {"pushState" | "replaceState"} how
   */
  function record(id, how) {
    const filters = new URLSearchParams();
    const wanted = severities.filter((box) => box.checked).map((box) => box.value);
    if (wanted.length < severities.length) filters.set("severity", wanted.join());
    for (const control of [menus.rule, menus.target, path]) if (control.value) filters.set(control.id, control.value);
    if (limit > pageSize) filters.set("shown", String(limit));
    const query = filters.toString().replaceAll("%2F", "/").replaceAll("%3A", ":").replaceAll("%2C", ",");
    const hash = query ? `#${id}?${query}` : `#${id}`;
    if (hash !== location.hash) history[how]({ id }, "", hash);
    isTyping = false;
  }

  /** @param {URLSearchParams} filters */
  function setFilters(filters) {
    const wanted = filters.get("severity")?.split(",");
    for (const box of severities) box.checked = wanted?.includes(box.value) ?? true;
    for (const menu of Object.values(menus)) {
      const value = filters.get(menu.id) ?? "";
      // A link from an earlier run may name a rule or a target that has no finding now.
      if (![...menu.options].some((option) => option.value === value)) {
        menu.add(new Option(value, value));
        menu.parentElement?.removeAttribute("hidden");
      }
      menu.value = value;
    }
    path.value = filters.get("path") ?? "";
    filter(Math.max(Number(filters.get("shown")) || 0, pageSize));
  }

  function filter(count = pageSize) {
    const wanted = new Set(severities.filter((box) => box.checked).map((box) => box.value));
    const [rule, target] = [menus.rule.value, menus.target.value];
    /** @type {Map<string, number>} */
    const counts = new Map();
    matching = [];
    for (const finding of findings.filter(placeTest(path.value))) {
      const passes = {
        severity: wanted.has(finding.severity),
        rule: !rule || finding.rule === rule,
        target: !target || finding.target === target,
      };
      // A choice counts what it would show, so every filter applies to it but its own.
      for (const facet of FACETS.filter((own) => FACETS.every((other) => other === own || passes[other]))) {
        const key = `${facet} ${finding[facet]}`;
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
      if (FACETS.every((facet) => passes[facet])) matching.push(finding.card);
    }
    showCounts(counts);
    tell("");
    limit = count;
    show();
  }

  /** @param {Map<string, number>} counts */
  function showCounts(counts) {
    for (const box of severities) {
      box.nextElementSibling?.replaceChildren(number(counts.get(`severity ${box.value}`) ?? 0));
    }
    for (const menu of Object.values(menus)) {
      for (const option of [...menu.options].filter(({ value }) => value)) {
        // A menu would show two ordinary spaces as one.
        const name = option.value.replaceAll("  ", " \u00a0");
        option.text = `${name} (${number(counts.get(`${menu.id} ${option.value}`) ?? 0)})`;
      }
    }
  }

  /** @param {HTMLElement} [linked] A matching finding to show even if it is past the limit. */
  function show(linked) {
    const next = matching.filter((card, at) => at < limit || card === linked);
    const kept = new Set(next);
    for (const card of shown) card.hidden = !kept.has(card);
    for (const card of next) card.hidden = false;
    shown = next;

    const total = `${number(findings.length)} ${findings.length === 1 ? "finding" : "findings"}`;
    const matches = matching.length === findings.length ? total : `${number(matching.length)} of ${total}`;
    const isPartial = shown.length < matching.length;
    element("status", HTMLElement).textContent = isPartial ? `${matches}, ${number(shown.length)} shown` : matches;
    element("paging", HTMLElement).hidden = !isPartial;
    element("no-match", HTMLElement).hidden = matching.length > 0;
  }

  /** @param {number} count */
  function extend(count) {
    const firstNew = matching[limit];
    limit += count;
    show();
    choose(firstNew);
  }

  /** @param {HTMLElement | undefined} card */
  function choose(card) {
    if (!card) return;
    card.focus();
    tell("");
    record(card.id, "replaceState");
  }

  /** @param {string} id Of a section, or of a finding, which is then shown whatever the filters were. */
  function goTo(id) {
    const exact = document.getElementById(id);
    if (!id.startsWith("finding-")) return exact?.scrollIntoView();
    const [, fingerprint] = id.split("-");
    const card = exact ?? findings.find((other) => other.card.id.startsWith(`finding-${fingerprint}-`))?.card;
    if (!card) return tell(GONE);
    if (!matching.includes(card)) setFilters(new URLSearchParams());
    tell(exact ? "" : CHANGED);
    show(card);
    card.scrollIntoView();
    card.focus();
  }

  /** @param {MouseEvent} event A link keeps the filters, and a count sets them to what it counts. */
  function follow(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { severity, target, path = "" } = link.dataset;
    const id = severity ? "findings" : link.hash.slice(1);
    // The new step comes first, so that the browser remembers where the reader was in the old one.
    if (severity || id !== address().id) history.pushState({ id }, "");
    if (severity) setFilters(new URLSearchParams({ severity, target: targetNames.get(target) ?? "", path }));
    goTo(id);
    if (severity) shown[0]?.focus({ preventScroll: true });
    record(id, "replaceState");
  }

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const isInField = event.target === path || event.target instanceof HTMLSelectElement;
    if (isInField || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "/") {
      path.focus();
      path.select();
    } else if (event.key === "j" || event.key === "k") {
      step(event.key === "j" ? 1 : -1);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {1 | -1} direction */
  function step(direction) {
    const at = shown.findIndex((card) => card.contains(document.activeElement));
    if (direction === 1 && at === limit - 1 && limit < matching.length) return extend(pageSize);
    choose(shown[Math.max(at + direction, 0)]);
  }
}

/**
 * @param {string} typed A part of a path, or a place as a terminal or an editor gives it: `docs/plan.md:12:3`.
 * @returns {(finding: Finding) => boolean}
 */
function placeTest(typed) {
  const text = folded(typed.trim()).replace(/^\.\//, "");
  const [, part, line] = /^(.*?)(?::|#l)(\d+)/.exec(text) ?? [text, text.replace(/:$/, ""), ""];
  // With a slash at each end, "/docs/" matches that folder's name and no longer one. A pasted path may be absolute.
  const fits = (/** @type {string} */ path) => `/${path}/`.includes(part) || part.endsWith(`/${path}`);
  if (!line) return (finding) => fits(finding.path);
  return (finding) =>
    [...finding.card.querySelectorAll(".place")].some((place) => {
      const [, path, own] = /^(.*?):(\d+)(?::\d+)?$/.exec(folded(place.textContent ?? "")) ?? [];
      return own === line && fits(path);
    });
}

function address() {
  const [id, ...query] = location.hash.slice(1).split("?");
  return { id, filters: new URLSearchParams(query.join("?")) };
}

/** @param {string} message Shown above the page until the reader moves on. An empty one takes it away. */
function tell(message) {
  const notice = element("notice", HTMLElement);
  notice.textContent = message;
  notice.hidden = !message;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}.`);
  return found;
}

/** @param {string} path As it is compared: in any letter case, composition or kind of slash. */
function folded(path) {
  return path.normalize().toLowerCase().replaceAll("\\", "/");
}

/** @param {number} value */
function number(value) {
  return value.toLocaleString("en");
}
