"""Seeded documents for the benchmarks. The same arguments always give the same bytes."""

import itertools
import random
from dataclasses import dataclass
from pathlib import Path

NOW = "2026-06-30T12:00:00Z"
YEAR_AGO = "2025-06-30"
KINDS = {
    "Fix": "Fixes",
    "Feature": "Features",
    "Architecture": "Architecture",
    "Plan": "Plans",
    "Decision": "Decisions",
}
SYLLABLES = [start + vowel for start in [*"bcdfglmnprstv", "st", "tr", "ch"] for vowel in [*"aeiou", "an", "er"]]


class Writer:
    """Invents prose whose words are as unevenly common as a language's."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.vocabulary = ["".join(self.random.choices(SYLLABLES, k=1 + min(rank // 40, 2))) for rank in range(20_000)]
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, len(self.vocabulary) + 1)))

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(self.vocabulary, cum_weights=self.weights, k=count))

    def name(self) -> str:
        return " ".join(self.random.choices(self.vocabulary[200:], k=2)).title()


@dataclass(frozen=True)
class Doc:
    repo: str
    feature: str
    kind: str
    name: str


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf8")


def vault(root: Path, notes: int = 6500, docs_in_feature: int = 12, links: int = 8) -> None:
    """A Spine vault of about 2.3 kB a note, in which one link in fifty is dead, and a checkout with its memory."""
    writer = Writer(1)
    features = [(f"repo{n % 10}", f"{writer.name()} {n}") for n in range(max(1, notes // (docs_in_feature + 1)))]
    kinds = itertools.cycle(KINDS)
    groups = [
        [Doc(*feature, kind, f"{kind} - {writer.name()}") for kind in itertools.islice(kinds, docs_in_feature)]
        for feature in features
    ]
    names = [doc.name for group in groups for doc in group]
    write(root / "vault/.obsidian/app.json", "{}\n")
    write(root / "vault/Spine Architecture.md", "---\ntags:\n  - type/meta\n---\n# Spine Architecture\n")
    for (repo, feature), group in zip(features, groups, strict=True):
        write(root / "vault" / repo / feature / f"{feature}.md", hub(feature, group))
        for doc in group:
            files = [
                f"src/{feature.split()[0].lower()}/{writer.words(1)}{writer.random.randrange(99)}.rs" for _ in "abc"
            ]
            write(root / "vault" / repo / feature / f"{doc.name}.md", note(writer, doc, files, names, links))
    own = [root / "vault" / repo / feature / f"{feature}.md" for repo, feature in features if repo == "repo0"]
    write(root / "memory/MEMORY.md", "- [Features](features.md)\n")
    write(root / "memory/features.md", "".join(f"**Spine note:** `{path}`\n\n" for path in own))
    write(root / "repo0/src/unrelated.rs", "fn main() {}\n")


def hub(feature: str, docs: list[Doc]) -> str:
    sections = (
        f"## {title}\n" + "".join(f"- [[{d.name}]]\n" for d in docs if d.kind == kind) for kind, title in KINDS.items()
    )
    return f"---\ntitle: {feature}\ntags:\n  - type/spine\n---\n# {feature}\n\n" + "\n".join(sections)


def note(writer: Writer, doc: Doc, files: list[str], names: list[str], links: int, day: str = YEAR_AGO) -> str:
    def link() -> str:
        target, roll = writer.random.choice(names), writer.random.random()
        if roll < 0.02:
            return f"[[{target[:-1]}x]]" if roll < 0.01 else f"[[{writer.name()}]]"
        return (
            f"[[{target}#Design]]"
            if roll < 0.15
            else f"[[{target}|{writer.words(2)}]]"
            if roll < 0.4
            else f"[[{target}]]"
        )

    words = writer.words
    see_also = "".join(f"- {link()}: {words(4)}\n" for _ in range(links - 1))
    return f"""---
title: {doc.name.split(" - ")[1]}
date: {day}
tags:
  - {doc.repo}
  - type/{doc.kind.lower()}
status: resolved
---
# {doc.name}

> [!summary] {words(14)}.

**Files changed:** {", ".join(f"`{file}`" for file in files)}

## Problem

{words(45)}.

## Design

{words(50)} **{words(2)}** {words(30)} `{words(1)}` {words(20)}.

- {words(12)}
- {words(12)} [{words(2)}](https://example.com/{words(1)})

```rust
let {words(1)} = [[{words(1)}]];
```

{words(84)}.

## See Also
- [[{doc.feature}]]
{see_also}"""


def planning(root: Path, phases: int = 12, rows: int = 60) -> None:
    """A healthy GSD project that is half done."""
    writer, numbers, current = Writer(3), range(1, phases + 1), phases // 2 + 1
    entries = "".join(
        f"- [{'x' if n < current else ' '}] **Phase {n}: {writer.name()}** - {writer.words(9)}\n" for n in numbers
    )
    details = "".join(f"### Phase {n}: {writer.name()}\n**Goal**: {writer.words(40)}\n\n" for n in numbers)
    owners = (1 + row % phases for row in range(rows))
    table = "".join(
        f"| REQ-{r} | Phase {n} | {'Complete' if n < current else 'Pending'} |\n" for r, n in enumerate(owners)
    )
    folder = root / ".planning"
    write(folder / "PROJECT.md", "# Bench\n\n## What This Is\n\nA.\n\n## Core Value\n\nB.\n\n## Requirements\n\nC.\n")
    write(
        folder / "STATE.md",
        f"# Project State\n\n## Current Position\n\nPhase: {current} of {phases}\nStatus: Executing\n",
    )
    write(folder / "ROADMAP.md", f"# Roadmap\n\n## Phases\n\n{entries}\n## Phase Details\n\n{details}")
    write(folder / "REQUIREMENTS.md", f"## Traceability\n\n| Requirement | Phase | Status |\n|---|---|---|\n{table}")
    write(folder / "config.json", "{}\n")
    for n, plan, kind in itertools.product(range(1, current), (1, 2, 3), ("PLAN", "SUMMARY")):
        write(folder / f"phases/{n:02}-work/{n:02}-{plan:02}-{kind}.md", f"---\nwave: 1\n---\n{writer.words(200)}\n")


def plan(root: Path, phases: int = 8) -> None:
    write(root / "plan.md", plan_text(phases, ["src/main.rs"]))
    write(root / "src/main.rs", "fn main() {}\n")


def plan_text(phases: int, cited: list[str]) -> str:
    """A classic plan with a fork, a risk and two criteria for each phase."""
    writer, numbers = Writer(4), range(1, phases + 1)
    fields = {
        "Context": "Two ways.",
        "Options": "(a) one; (b) two",
        "Lean": "(a)",
        "Ratifier": "Lead",
        "Status": "open",
    }
    fork = "\n".join(f"- **{name}:** {value}" for name, value in fields.items())
    sections = {
        "Goal": writer.words(80),
        "Current State": "".join(f"- `{file}` does a part of the work.\n" for file in cited),
        "Architecture": writer.words(200),
        "Phases": "".join(
            f"### Phase {n}: Part\n\nCreate `src/part{n}.rs` with a `run()` function.\n\n" for n in numbers
        ),
        "Decision Forks": "".join(f"### Fork F{n}: Choice\n{fork}\n\n" for n in numbers),
        "Companion Plans": "None identified",
        "Dependencies": "The queue.",
        "Risks": "| Risk | Impact | Mitigation |\n|---|---|---|\n" + "| It is late | High | Start early |\n" * phases,
        "Validation Strategy": "".join(
            f"- `cargo test part{n}` exits with code 0.\n- Part {n} is robust.\n" for n in numbers
        ),
        "Complexity and Sequencing": "| Phase | Size | Depends on | Parallel with |\n|---|---|---|---|\n"
        + "".join(f"| {n} | M | {n - 1 or '—'} | — |\n" for n in numbers),
    }
    head = (
        "title: Bench\ntype: plan\nstatus: draft\nowner: team\ntags: [bench]\ncreated: 2026-01-01\nupdated: 2026-01-02"
    )
    return f"---\n{head}\n---\n\n" + "".join(f"## {title}\n\n{body}\n\n" for title, body in sections.items())


def listing_vault(folder: Path, repo: str, lists: list[list[str]], day: str = YEAR_AGO) -> None:
    """A Spine vault with a doc for each list of files, in features of ten docs."""
    writer = Writer(5)
    write(folder / "Spine Architecture.md", "---\ntags:\n  - type/meta\n---\n# Spine Architecture\n")
    for start in range(0, len(lists), 10):
        feature, own_lists = f"Feature {start // 10}", lists[start : start + 10]
        docs = [Doc(repo, feature, "Fix", f"Fix - Number {start + n}") for n in range(len(own_lists))]
        write(folder / repo / feature / f"{feature}.md", hub(feature, docs))
        for doc, files in zip(docs, own_lists, strict=True):
            write(folder / repo / feature / f"{doc.name}.md", note(writer, doc, files, [feature], 1, day))


def dead_anchors(root: Path, anchors: int) -> None:
    """A plain vault in which one note links to headings that another lacks, and that has as many others."""
    writer = Writer(6)
    write(root / "vault/.obsidian/app.json", "{}\n")
    write(
        root / "vault/Glossary.md", "".join(f"## {writer.name()} {n}\n\n{writer.words(8)}.\n\n" for n in range(anchors))
    )
    write(root / "vault/Index.md", "".join(f"- [[Glossary#{writer.name()} gone]]\n" for _ in range(anchors)))


def features(root: Path, count: int) -> None:
    """Kiro features, each with 8 requirements of 4 criteria, and a task of 2 subtasks for each requirement."""
    writer = Writer(7)
    for feature in range(count):
        requirements, tasks = ["# Requirements Document\n\n## Requirements\n"], ["# Implementation Plan\n"]
        for n in range(1, 9):
            requirements.append(f"### Requirement {n}\n\n**User Story:** As a user, I want {writer.words(12)}.\n")
            criteria = (f"{c}. WHEN {writer.words(6)} THEN the system SHALL {writer.words(8)}\n" for c in range(1, 5))
            requirements.append("#### Acceptance Criteria\n\n" + "".join(criteria))
            box = "x" if n <= 4 else " "
            tasks.append(f"- [{box}] {n}. {writer.name()}")
            for sub in (1, 2):
                tasks.append(f"  - [{box}] {n}.{sub} {writer.words(6)}\n    - {writer.words(14)}")
                tasks.append(f"    - _Requirements: {n}.{2 * sub - 1}, {n}.{2 * sub}_\n")
        folder = root / f".kiro/specs/feature-{feature}"
        write(folder / "requirements.md", "\n".join(requirements))
        write(folder / "design.md", f"# Design Document\n\n## Overview\n\n{writer.words(900)}.\n")
        write(folder / "tasks.md", "\n".join(tasks))
