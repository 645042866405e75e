#!/usr/bin/env python3
"""Runs docvitals beside its peers on generated or real inputs, and prints a Markdown table of the results.

It needs hyperfine 1.20 or later. Peers are found on PATH (rg, rumdl, lychee, node), and GSD at $GSD_PACKAGE.
A real vault or clone is only read.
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
import repositories
import timing
from repositories import git
from timing import Cost

PROJECT = Path(__file__).resolve().parent.parent
AUDITS = {"roadmap", "plan", "vault", "docs", "spec"}


@dataclass(frozen=True)
class Bench:
    binary: str
    scratch: Path
    is_tiny: bool
    real_vault: Path | None
    real_clone: Path | None

    def size(self, usual: int) -> int:
        return max(usual // 100, 2) if self.is_tiny else usual

    def input(self, name: str, generate: Callable[[Path], object]) -> Path:
        """A folder that also serves as the home directory. One that an earlier run did not finish is made anew."""
        folder = self.scratch / ("tiny" if self.is_tiny else "") / name
        finished = folder.with_name(f"{name}.finished")
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            generate(folder)
            finished.touch()
        return folder

    def checkout(self, path: Path) -> Path:
        """The folder itself, or a checkout of it if it is a git directory with no work tree."""
        if not (path / "objects").is_dir():
            return path
        return self.input(
            f"checkout {name_of(path)}", lambda folder: git(folder, "clone", "-q", "--shared", str(path), ".")
        )

    def audit(self, home: Path, cwd: str | Path, *arguments: str, now: str = inputs.NOW) -> Cost:
        return timing.command([self.binary, *arguments, "--now", now], home / cwd, home)

    def vault(self, home: Path) -> Cost:
        return self.audit(home, "repo0", "vault", "--no-timestamp", "--memory", "../memory")

    def plain_vault(self, home: Path) -> Cost:
        return self.audit(home, ".", "vault", "--no-timestamp")

    def staleness(self, home: Path, clone: str | Path = "shop", now: str = inputs.NOW) -> Cost:
        only_staleness = ["--select", "vault/stale-doc", "--repo", f"shop={home / clone}"]
        return self.audit(home, clone, "vault", "--no-timestamp", *only_staleness, now=now)

    def roadmap(self, home: Path) -> Cost:
        return self.audit(home, ".", "roadmap")

    def plan(self, home: Path) -> Cost:
        return self.audit(home, ".", "plan", "plan.md", "--root", ".")

    def check(self, home: Path) -> Cost:
        return self.audit(home, ".", "check")

    def docs(self, home: Path) -> Cost:
        return self.audit(home, "shop", "docs")

    def spec(self, home: Path) -> Cost:
        return self.audit(home, ".", "spec")


def name_of(path: Path) -> str:
    """A name for the inputs that are made from a real folder."""
    return "-".join(path.parts[1:])


def row(work: str, ours: Cost | str, peer: str = "", result: str = "") -> str:
    return f"| {work} | {ours} | {peer} | {result} |"


def against(work: str, ours: Cost, peer: str, theirs: Cost) -> str:
    ratio = theirs.seconds / ours.seconds
    result = f"{ratio:.1f} times faster" if ratio >= 1 else f"{1 / ratio:.1f} times its time"
    return row(work, ours, f"{peer}: {theirs}", result)


def absent(work: str, ours: Cost, peer: str) -> str:
    return row(work, ours, f"{peer} was not found")


def vault(bench: Bench) -> Iterator[str]:
    """A vault, against ripgrep, rumdl and lychee. It takes --vault."""
    if bench.real_vault:
        home, folder = bench.input("empty", Path.touch), bench.checkout(bench.real_vault)
        ours = bench.audit(home, folder, "vault", "--vault", ".", "--no-timestamp")
    else:
        home = generated_vault(bench)
        folder, ours = home / "vault", bench.vault(home)
    notes = list(folder.rglob("*.md"))
    megabytes = sum(note.stat().st_size for note in notes) / 1e6
    work = f"{'Real' if bench.real_vault else 'Generated'} vault of {len(notes):,} notes, {megabytes:.1f} MB"
    rumdl = shlex.split("rumdl check --no-config --no-cache --flavor obsidian --enable MD051,MD052,MD057 .")
    lychee = shlex.split("lychee --offline --no-progress --include-wikilinks --fallback-extensions md .")
    peers = [(["rg", "-c", r"\[\[", "."], (0, 1)), (rumdl, (0, 1)), ([*lychee, "--base-url", str(folder)], (0, 2))]
    for peer, statuses in peers:
        if shutil.which(peer[0]):
            yield against(work, ours, peer[0], timing.command(peer, folder, home, statuses=statuses))
        else:
            yield absent(work, ours, peer[0])


def generated_vault(bench: Bench) -> Path:
    return bench.input("vault", partial(inputs.vault, notes=bench.size(6500)))


def staleness(bench: Bench) -> Iterator[str]:
    """Docs that are a year old, against a git log for each listed file. It takes --clone."""
    if bench.real_clone:
        clone = bench.checkout(bench.real_clone)
        home = bench.input(f"docs {name_of(bench.real_clone)}", partial(repositories.document_clone, clone=clone))
    else:
        home = bench.input("history", partial(repositories.history, commits=bench.size(20_000)))
        clone = home / "shop"
    listed, commits = json.loads((home / "listed.json").read_text()), int(git(clone, "rev-list", "--count", "HEAD"))
    each = f'for file; do git log --oneline --since={listed["day"]}T00:00:00Z -- "$file"; done'
    theirs = timing.command(["sh", "-c", each, "sh", *listed["files"]], clone, home, statuses=(0,), runs=2)
    work = (
        f"Staleness of {len(listed['files'])} files, {commits:,} {'real' if bench.real_clone else 'generated'} commits"
    )
    yield against(work, bench.staleness(home, clone, listed["now"]), "`git log` for each", theirs)


def check(bench: Bench) -> Iterator[str]:
    """`check` with all five audits, without and with stale references. With --clone, `check` of that clone."""
    if bench.real_clone:
        clone = bench.checkout(bench.real_clone)
        commits = int(git(clone, "rev-list", "--count", "HEAD"))
        yield row(
            f"`check` of a real clone, {commits:,} commits",
            bench.audit(bench.input("empty", Path.touch), clone, "check"),
        )
        return
    for stale in (0, repositories.STALE):
        home = typical_repository(bench, f"typical {stale}", is_stale=stale > 0)
        command = [bench.binary, "check", "--format", "json", "--now", inputs.NOW]
        run = subprocess.run(command, cwd=home / "shop", env=timing.environment(home), capture_output=True, check=False)
        targets = json.loads(run.stdout)["targets"]
        audits = {target["audit"] for target in targets}
        found = sum(len(target["findings"]) for target in targets if target["audit"] == "docs")
        if (audits, found) != (AUDITS, stale):
            raise SystemExit(f"expected five audits and {stale} stale references, not {sorted(audits)} and {found}")
        work = f"`check` of 100 generated documents and {bench.size(2000):,} commits, {stale} stale references"
        yield row(work, bench.audit(home, "shop", "check"))


def typical_repository(bench: Bench, name: str, is_stale: bool) -> Path:
    return bench.input(name, partial(repositories.typical, commits=bench.size(2000), is_stale=is_stale))


def hook(bench: Bench) -> Iterator[str]:
    """The hook at edits and at a stop, in the repository that `check` uses."""
    home = typical_repository(bench, "typical hook", is_stale=False)
    checkout = home / "shop"

    def event(name: str, file: str = "") -> Path:
        edit = {"tool_name": "Edit", "tool_input": {"file_path": str(checkout / file)}} if file else {}
        path = home / f"{name}.json"
        inputs.write(path, json.dumps({"session_id": "bench", "cwd": str(checkout), "hook_event_name": name, **edit}))
        return path

    def call(event_file: Path) -> str:
        return f"{shlex.quote(bench.binary)} hook < {shlex.quote(str(event_file))}"

    def measure(event_file: Path, steps: list[str]) -> Cost:
        # Each timed run has a new session, so none can reuse the answer of the run before.
        start = ["git checkout -q .", "rm -rf ~/.cache/docvitals", call(event("SessionStart"))]
        prepare = " && ".join(start + steps)
        cost = timing.command([bench.binary, "hook"], checkout, home, event_file, (0,), prepare=prepare)
        # The peak memory would be that of the preparation.
        return Cost(cost.seconds, None)

    edited = {
        "a source file": repositories.source_files(1)[0],
        "a guide": "CLAUDE.md",
        "a plan": "docs/plans/plan-0.md",
    }
    for what, file in edited.items():
        yield row(f"`hook` at an edit of {what}", measure(event("PostToolUse", file), [f"echo >> {file}"]))
    edits = [f"echo >> {file}" for file in edited.values()]
    yield row(
        "`hook` at a stop after those edits", measure(event("Stop"), [*edits, call(event("PostToolUse", "CLAUDE.md"))])
    )


def roadmap(bench: Bench) -> Iterator[str]:
    """A GSD project, against GSD's own health check."""
    home = bench.input("planning", inputs.planning)
    ours, tools = bench.roadmap(home), Path(os.environ.get("GSD_PACKAGE", "")) / "gsd-core/bin/gsd-tools.cjs"
    work = "Generated GSD `.planning/` of 12 phases"
    if tools.is_file() and shutil.which("node"):
        theirs = timing.command(["node", str(tools), "validate", "health"], home, bench.scratch, statuses=(0,))
        yield against(work, ours, "`validate health`", theirs)
    else:
        yield absent(work, ours, "GSD")


def plan(bench: Bench) -> Iterator[str]:
    """One plan."""
    yield row("Generated plan of 8 phases and 16 criteria", bench.plan(bench.input("plan", inputs.plan)))


def lsp(bench: Bench) -> Iterator[str]:
    """A keystroke in the generated vault, against a cold audit."""
    home = generated_vault(bench)
    note = min((home / "vault/repo0").rglob("Fix - *.md"))
    typing = timing.keystroke(bench.binary, note, home / "repo0", home)
    yield against("`lsp` after a keystroke in the generated vault", typing, "a cold audit", bench.vault(home))


@dataclass(frozen=True)
class Growth:
    """One input at its usual size and at ten times that size."""

    noun: str
    usual: int
    generate: Callable[[Path, int], object]
    measure: Callable[[Bench, Path], Cost]

    def __call__(self, bench: Bench) -> Iterator[str]:
        usual = bench.size(self.usual)
        small, large = self.cost(bench, usual), self.cost(bench, usual * 10)
        time, memory = large.seconds / small.seconds, (large.mebibytes or 1) / (small.mebibytes or 1)
        result = f"{time:.1f} times the time, {memory:.1f} the memory"
        yield row(f"{usual * 10:,} generated {self.noun}", large, f"{usual:,}: {small}", result)

    def cost(self, bench: Bench, size: int) -> Cost:
        return self.measure(bench, bench.input(f"{self.noun} {size}", lambda root: self.generate(root, size)))


GROWTH = {
    "notes": Growth("notes", 6500, inputs.vault, Bench.vault),
    "links": Growth("links a note", 8, lambda root, n: inputs.vault(root, 2000, links=n), Bench.vault),
    "feature-docs": Growth("docs in one feature", 500, lambda root, n: inputs.vault(root, n + 1, n), Bench.vault),
    "anchors": Growth("dead anchors", 2000, inputs.dead_anchors, Bench.plain_vault),
    "globs": Growth("docs that list folders and globs", 200, repositories.patterns, Bench.staleness),
    "commits": Growth("commits", 2000, repositories.history, Bench.staleness),
    "phases": Growth("roadmap phases", 200, lambda root, n: inputs.planning(root, n, rows=2000), Bench.roadmap),
    "requirements": Growth("requirement rows", 2000, lambda root, n: inputs.planning(root, rows=n), Bench.roadmap),
    "plan-phases": Growth("plan phases", 90, inputs.plan, Bench.plan),
    "plans": Growth("plans, with 100 files for each", 50, repositories.plans, Bench.check),
    "guides": Growth("guides, with their files and commits", 40, repositories.guides, Bench.docs),
    "features": Growth("Kiro features", 200, inputs.features, Bench.spec),
}
COMPARISONS = {case.__name__: case for case in (vault, staleness, check, hook, roadmap, plan, lsp)}
CASES: dict[str, Callable[[Bench], Iterator[str]]] = {**COMPARISONS, **GROWTH}


def parse_arguments() -> argparse.Namespace:
    cases = [f"  {name:14}{case.__doc__}" for name, case in COMPARISONS.items()]
    cases += [f"  {name:14}{case.usual:,} and {case.usual * 10:,} {case.noun}." for name, case in GROWTH.items()]
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="\n".join(["cases:", *cases]), formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cases", nargs="*", metavar="CASE", help="default: all of them")
    parser.add_argument("--binary", type=Path, help="default: a release build, made now")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the inputs here, and reuse them")
    parser.add_argument("--vault", type=Path, metavar="DIR", help="a real vault, in place of the generated one")
    parser.add_argument("--clone", type=Path, metavar="DIR", help="a real clone, in place of the generated ones")
    parser.add_argument("--tiny", action="store_true", help="small inputs, to try the benchmark itself")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"unknown case: {', '.join(unknown)}")
    for folder in (arguments.vault, arguments.clone):
        if folder and not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    if not shutil.which("hyperfine"):
        parser.error("hyperfine is not on PATH")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    if not arguments.binary:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=PROJECT, check=True)
    binary = (arguments.binary or PROJECT / "target/release/docvitals").resolve()
    real_vault, real_clone = (folder and folder.resolve() for folder in (arguments.vault, arguments.clone))
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(str(binary), (arguments.keep or Path(scratch)).resolve(), arguments.tiny, real_vault, real_clone)
        print("| Work | docvitals | Against | Result |\n|---|---|---|---|")
        for name in arguments.cases or CASES:
            for line in CASES[name](bench):
                print(line, flush=True)


if __name__ == "__main__":
    main()
