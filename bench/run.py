#!/usr/bin/env python3
"""Generates inputs, runs docvitals beside its peers, and prints each ratio as a row of a Markdown table.

It needs hyperfine 1.20 or later. Peers are found on PATH (rg, rumdl, lychee, node), and GSD at $GSD_PACKAGE.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import inputs
import timing
from timing import Cost

PROJECT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Bench:
    binary: str
    scratch: Path

    def input(self, name: str, generate: Callable[[Path], object]) -> Path:
        folder = self.scratch / name
        if not folder.exists():
            generate(folder)
        return folder

    def audit(self, home: Path, cwd: str, *arguments: str) -> Cost:
        return timing.command([self.binary, *arguments, "--now", inputs.NOW], home / cwd, home)

    def vault(self, home: Path) -> Cost:
        return self.audit(home, "repo0", "vault", "--no-timestamp", "--memory", "../memory")

    def staleness(self, home: Path) -> Cost:
        return self.audit(home, "shop", "vault", "--no-timestamp", "--select", "vault/stale-doc")

    def roadmap(self, home: Path) -> Cost:
        return self.audit(home, ".", "roadmap")

    def plan(self, home: Path) -> Cost:
        return self.audit(home, ".", "plan", "plan.md", "--root", ".")


def row(work: str, ours: Cost, peer: str, result: str, goal: str, met: bool) -> str:
    return f"| {work} | {ours} | {peer} | {result} | {goal}: {'met' if met else '**missed**'} |"


def faster(work: str, ours: Cost, peer: str, theirs: Cost, times: int) -> str:
    ratio = theirs.seconds / ours.seconds
    return row(work, ours, f"{peer}: {theirs}", f"{ratio:.1f} times faster", f"at least {times}", ratio >= times)


def under(work: str, ours: Cost, milliseconds: int) -> str:
    return row(work, ours, "", "", f"under {milliseconds} ms", ours.seconds * 1000 < milliseconds)


def absent(work: str, peer: str) -> str:
    return f"| {work} | | {peer} was not found | not measured | |"


def vault(bench: Bench) -> Iterator[str]:
    home = bench.input("vault", inputs.vault)
    notes = list((home / "vault").rglob("*.md"))
    work = f"Vault of {len(notes):,} notes, {sum(note.stat().st_size for note in notes) / 1e6:.1f} MB"
    ours = bench.vault(home)
    if shutil.which("rg"):
        search = timing.command(["rg", "-c", r"\[\[", "."], home / "vault", home)
        ratio = ours.seconds / search.seconds
        yield row(work, ours, f"rg: {search}", f"{ratio:.1f} times its time", "at most 3", ratio <= 3)
    else:
        yield absent(work, "rg")
    yield row("The same", ours, "", "", "under 40 MiB", (ours.mebibytes or 0) < 40)
    rumdl = shlex.split("rumdl check --no-config --no-cache --flavor obsidian --enable MD051,MD052,MD057 .")
    lychee = shlex.split("lychee --offline --no-progress --include-wikilinks --fallback-extensions md .")
    for peer, statuses in [(rumdl, (0, 1)), ([*lychee, "--base-url", str(home / "vault")], (0, 2))]:
        if shutil.which(peer[0]):
            yield faster("The same", ours, peer[0], timing.command(peer, home / "vault", home, statuses=statuses), 4)
        else:
            yield absent("The same", peer[0])


def documents(bench: Bench) -> Iterator[str]:
    home = bench.input("planning", inputs.planning)
    ours, tools = bench.roadmap(home), Path(os.environ.get("GSD_PACKAGE", "")) / "gsd-core/bin/gsd-tools.cjs"
    work = "GSD `.planning/` of 12 phases"
    if tools.is_file() and shutil.which("node"):
        theirs = timing.command(["node", str(tools), "validate", "health"], home, bench.scratch, statuses=(0,))
        yield faster(work, ours, "`validate health`", theirs, 30)
    else:
        yield absent(work, "GSD")
    yield under("The same", ours, 10)
    yield under("Plan of 8 phases and 16 criteria", bench.plan(bench.input("plan", inputs.plan)), 10)


def history(bench: Bench) -> Iterator[str]:
    home = bench.input("history", inputs.history)
    each = 'for file; do git log --oneline --since=2024-01-02 -- "$file"; done'
    theirs = timing.command(
        ["sh", "-c", each, "sh", *inputs.SOURCE_FILES[: inputs.LISTED]], home / "shop", home, runs=1
    )
    yield faster("Staleness of 200 files, 20,000 commits", bench.staleness(home), "`git log` for each", theirs, 15)


def growth(bench: Bench) -> Iterator[str]:
    axes: list[tuple[str, int, Callable[..., object], str, Callable[[Path], Cost]]] = [
        ("notes", 6500, inputs.vault, "notes", bench.vault),
        ("links a note", 8, inputs.vault, "links", bench.vault),
        ("docs in one feature", 500, lambda root, docs: inputs.vault(root, docs + 1, docs), "docs", bench.vault),
        ("roadmap phases", 200, partial(inputs.planning, rows=2000), "phases", bench.roadmap),
        ("requirement rows", 2000, inputs.planning, "rows", bench.roadmap),
        ("plan phases", 90, inputs.plan, "phases", bench.plan),
        ("commits", 2000, inputs.history, "commits", bench.staleness),
    ]
    for noun, usual, generate, key, measure in axes:
        small, large = (measure(bench.input(f"{noun} {n}", partial(generate, **{key: n}))) for n in (usual, usual * 10))
        time, memory = large.seconds / small.seconds, (large.mebibytes or 1) / (small.mebibytes or 1)
        result = f"{time:.1f} times the time, {memory:.1f} the memory"
        yield row(f"{usual * 10:,} {noun}", large, f"{usual:,}: {small}", result, "at most 12", max(time, memory) <= 12)


def integrations(bench: Bench) -> Iterator[str]:
    home = bench.input("vault", inputs.vault)
    note = min((home / "vault/repo0").rglob("Fix - *.md"))
    typing = timing.keystroke(bench.binary, note, home / "repo0", home)
    yield faster("`lsp` after a keystroke in that vault", typing, "a cold audit", bench.vault(home), 10)

    checkout, event = home / "checkouts/repo0", home / "event.json"
    inputs.write(checkout / "src/unrelated.rs", "fn main() {}\n")
    subprocess.run(["git", "init", "-q"], cwd=checkout, check=True)

    def hook(file: str, prepare: str) -> Cost:
        edit = {"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": {"file_path": file}}
        inputs.write(event, json.dumps({"session_id": "bench", "cwd": str(checkout), **edit}))
        # The peak memory would be that of the preparation.
        return Cost(timing.command([bench.binary, "hook"], checkout, home, stdin=event, prepare=prepare).seconds, None)

    # Each timed run is the first edit of a new session, so none can reuse the answer of the run before.
    start = shlex.quote(json.dumps({"session_id": "bench", "cwd": str(checkout), "hook_event_name": "SessionStart"}))
    session = f"rm -rf ~/.cache/docvitals; echo {start} | {shlex.quote(bench.binary)} hook"
    yield under("`hook` on an unrelated file", hook("src/unrelated.rs", session), 20)
    yield f"| `hook` on a file that the session created | {hook('src/new.rs', session)} | | | |"


GROUPS = {group.__name__: group for group in (vault, documents, history, growth, integrations)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--binary", type=Path, help="default: a release build, made now")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the inputs here, and reuse them")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"unknown group: {', '.join(unknown)}")
    if not shutil.which("hyperfine"):
        parser.error("hyperfine is not on PATH")
    if not arguments.binary:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=PROJECT, check=True)
    binary = (arguments.binary or PROJECT / "target/release/docvitals").resolve()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(str(binary), (arguments.keep or Path(scratch)).resolve())
        print("| Work | docvitals | Against | Result | Goal |\n|---|---|---|---|---|")
        for name in arguments.groups or GROUPS:
            for line in GROUPS[name](bench):
                print(line, flush=True)


if __name__ == "__main__":
    main()
