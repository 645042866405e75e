"""Seeded inputs for the benchmarks. The same arguments always give the same bytes."""

import itertools
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

NOW = "2026-06-30T12:00:00Z"
FIRST_COMMIT = 1_704_103_200  # 2024-01-01T10:00:00Z
LAST_COMMIT = 1_782_727_200  # 2026-06-29T10:00:00Z
SOURCE_FILES = [f"src/part{n % 50}/file{n}.rs" for n in range(2000)]
LISTED = 200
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


def note(writer: Writer, doc: Doc, files: list[str], names: list[str], links: int) -> str:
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
date: 2024-01-02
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


def history(root: Path, commits: int = 20_000) -> None:
    """A repository of the source files, and a vault whose docs list the first of them."""
    writer, files = Writer(2), SOURCE_FILES
    stream = []
    for serial in range(commits):
        time = FIRST_COMMIT + (LAST_COMMIT - FIRST_COMMIT) * serial // commits
        stream.append(f"commit refs/heads/main\ncommitter Bench <bench@example.com> {time} +0000\ndata 7\nChange\n")
        for file in files if serial == 0 else writer.random.sample(files, writer.random.randint(1, 3)):
            text = f"// {file} {serial}\n"
            stream.append(f"M 100644 inline {file}\ndata {len(text)}\n{text}")
    repo = root / "shop"
    repo.mkdir(parents=True)
    subprocess.run(["git", "init", "-q", "-b", "main"], cwd=repo, check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repo, input="".join(stream).encode(), check=True)
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=repo, check=True)
    subprocess.run(["git", "-c", "gc.writeCommitGraph=false", "repack", "-qadf"], cwd=repo, check=True)
    docs = [Doc("shop", "Core", "Fix", f"Fix - Number {n}") for n in range(LISTED)]
    write(root / "vault/shop/Core/Core.md", hub("Core", docs))
    for doc, file in zip(docs, files, strict=False):
        write(root / f"vault/shop/Core/{doc.name}.md", note(writer, doc, [file], ["Core"], 1))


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
        "Current State": "`src/main.rs` does all of the work.",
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
    write(
        root / "plan.md",
        f"---\n{head}\n---\n\n" + "".join(f"## {title}\n\n{body}\n\n" for title, body in sections.items()),
    )
    write(root / "src/main.rs", "fn main() {}\n")
