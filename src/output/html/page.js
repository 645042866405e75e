// Filters and pages the findings. It only shows and hides what is already in the page, and never makes markup.
"use strict";

document.documentElement.classList.add("scripted");
document.addEventListener("DOMContentLoaded", () => {
  if (document.getElementById("list")) start();
});

function start() {
  const list = element("list", HTMLElement);
  const form = element("filters", HTMLFormElement);
  const rule = element("rule", HTMLSelectElement);
  const target = element("target", HTMLSelectElement);
  const path = element("path", HTMLInputElement);
  const severities = [...form.querySelectorAll("input")].filter((input) => input.name === "severity");
  const pageSize = Number(list.dataset.pageSize);
  const findings = [...list.querySelectorAll("article")].map((card) => ({
    card,
    severity: card.getAttribute("data-severity"),
    rule: card.getAttribute("data-rule"),
    target: card.getAttribute("data-target"),
    // With a slash at each end, "/docs/" matches that folder's name and no longer one.
    path: folded(`/${card.getAttribute("data-path")}/`),
  }));

  /** @type {HTMLElement[]} */
  let matching = [];
  /** @type {HTMLElement[]} */
  let shown = findings.slice(0, pageSize).map(({ card }) => card);
  let limit = pageSize;

  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    shown[0]?.focus();
  });
  element("clear", HTMLElement).addEventListener("click", clear);
  element("more", HTMLElement).addEventListener("click", () => extend(pageSize));
  element("all", HTMLElement).addEventListener("click", () => extend(findings.length));
  document.addEventListener("click", follow);
  document.addEventListener("keydown", shortcut);
  window.addEventListener("hashchange", () => reveal(location.hash));
  filter();
  reveal(location.hash);

  function filter() {
    const wanted = new Set(severities.filter((box) => box.checked).map((box) => box.value));
    const [ruleId, targetNumber, part] = [rule.value, target.value, folded(path.value.trim())];
    matching = findings
      .filter((it) => wanted.has(it.severity ?? "") && it.path.includes(part))
      .filter((it) => (!ruleId || it.rule === ruleId) && (!targetNumber || it.target === targetNumber))
      .map(({ card }) => card);
    limit = pageSize;
    show();
  }

  function clear() {
    form.reset();
    filter();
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
    firstNew?.focus();
  }

  /** @param {string} hash Goes to the finding that this names, if any, whatever the filters were. */
  function reveal(hash) {
    const card = document.getElementById(hash.slice(1));
    if (card?.parentElement !== list) return;
    if (!matching.includes(card)) clear();
    show(card);
    card.scrollIntoView();
    card.focus();
  }

  /** @param {MouseEvent} event A link to a finding reveals it, and a count sets the filters to what it counts. */
  function follow(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const wanted = link.dataset;
    if (!wanted.severity) return reveal(link.hash);
    event.preventDefault();
    for (const box of severities) box.checked = box.value === wanted.severity;
    rule.value = "";
    target.value = wanted.target ?? "";
    path.value = wanted.path ?? "";
    filter();
    location.hash = "findings";
    element("findings", HTMLElement).scrollIntoView();
    shown[0]?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const isTyping = event.target === path || event.target instanceof HTMLSelectElement;
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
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
    shown[Math.max(at + direction, 0)]?.focus();
  }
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
