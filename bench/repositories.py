"""Git repositories for the benchmarks: seeded ones that are shaped like real ones, and real ones by path."""

import datetime
import itertools
import json
import random
import subprocess
import tempfile
from pathlib import Path

import inputs
from inputs import Writer, write

LAST_COMMIT = 1_782_727_200  # The day before inputs.NOW
YEAR = 365 * 24 * 3600
# A history of 20,000 commits takes ten years, so most of it is older than any doc.
COMMITS_A_YEAR = 2000
LISTED = 200
STALE = 10
RULES = ".claude/rules"

# What one commit does to some files: the new text, or None to delete the file.
Changes = dict[str, str | None]


def git(folder: Path, *arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def source_files(count: int) -> list[str]:
    return [f"src/part{n % 20}/unit{n // 20 % 10}/file{n}.rs" for n in range(count)]


def source_text(file: str, version: int) -> str:
    name = Path(file).stem
    functions = "".join(f"pub fn {name}_step{n}(input: u32) -> u32 {{\n    input + {n}\n}}\n\n" for n in range(12))
    return f"{functions}const VERSION: u32 = {version};\n"


def repository(folder: Path, files: list[str], commits: int, events: dict[float, Changes] | None = None) -> None:
    """A packed checkout in which a few files change often and most seldom do.

    Each of `events` adds its changes to the commit that lies so many years before the last.
    """
    chance, span = random.Random(2), max(3 * YEAR, YEAR * commits // COMMITS_A_YEAR)
    by_activity = chance.sample(files, len(files))
    weights = list(itertools.accumulate(1 / (rank + 20) for rank in range(len(files))))
    waiting = sorted((events or {}).items())
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-q", "-b", "main")
    with subprocess.Popen(["git", "fast-import", "--quiet"], cwd=folder, stdin=subprocess.PIPE) as importer:
        assert importer.stdin
        for serial in range(commits):
            age = span * (commits - 1 - serial) // max(commits - 1, 1)
            touched = chance.choices(by_activity, cum_weights=weights, k=chance.choice([1, 1, 1, 2, 3, 8]))
            changes: Changes = {file: source_text(file, serial) for file in (touched if serial else files)}
            while waiting and waiting[-1][0] * YEAR >= age:
                changes |= waiting.pop()[1]
            importer.stdin.write(commit_command(LAST_COMMIT - age, changes))
    git(folder, "reset", "-q", "--hard")
    git(folder, "repack", "-qadf")


def commit_command(time: int, changes: Changes) -> bytes:
    lines = [f"commit refs/heads/main\ncommitter Bench <bench@example.com> {time} +0000\ndata 7\nChange\n"]
    for file, text in changes.items():
        lines.append(f"D {file}\n" if text is None else f"M 100644 inline {file}\ndata {len(text.encode())}\n{text}")
    return "".join(lines).encode()


def history(root: Path, commits: int) -> None:
    """A repository of 2,000 files, and beside it a vault whose docs each list one of them."""
    repository(root / "shop", source_files(2000), commits)
    document_clone(root, root / "shop")


def document_clone(root: Path, clone: Path) -> None:
    """A vault about any clone. Its docs are a year older than the last commit, and list files of that time."""
    last = datetime.datetime.fromisoformat(git(clone, "log", "-1", "--format=%cI").strip())
    day = (last - datetime.timedelta(days=365)).date().isoformat()
    then = git(clone, "rev-list", "-1", "--first-parent", f"--before={day}T00:00:00Z", "HEAD").strip()
    if not then:
        raise SystemExit(f"{clone} has less than a year of history")
    old, new = (set(git(clone, "ls-tree", "-r", "--name-only", commit).splitlines()) for commit in (then, "HEAD"))
    lasting = sorted(file for file in old & new if "/" in file and not set(file) & set(' "`,*'))
    files = random.Random(3).sample(lasting, min(LISTED, len(lasting)))
    inputs.listing_vault(root / "vault", "shop", [[file] for file in files], day)
    write(root / "listed.json", json.dumps({"day": day, "files": files, "now": last.isoformat()}))


def patterns(root: Path, docs: int) -> None:
    """Docs that each list a folder and a glob, about a repository with five files for each doc."""
    files = [f"src/area{n % docs}/file{n}.rs" for n in range(docs * 5)]
    repository(root / "shop", files, commits=docs)
    lists = [[f"src/area{n}/", f"src/area{(n + 1) % docs}/*.rs"] for n in range(docs)]
    inputs.listing_vault(root / "vault", "shop", lists)


def plans(root: Path, count: int) -> None:
    """Plans in a repository with a hundred files for each. Some citations are shortened, and one is broken."""
    chance, files = random.Random(4), source_files(count * 100)
    for file in files:
        write(root / file, "\n")
    for n in range(count):
        whole, shortened = chance.sample(files, 6), [file.split("/", 2)[2] for file in chance.sample(files, 3)]
        write(root / f"docs/plans/plan-{n}.md", inputs.plan_text(3, [*whole, *shortened, f"src/lost/file{n}.rs"]))
    git(root, "init", "-q")


def typical(root: Path, commits: int, is_stale: bool) -> None:
    """A repository with 600 source files, and 100 documents that are a year old and call for all five audits.

    Six files, two functions and two scripts were removed after the documents were written.
    If `is_stale`, the guides still cite them.
    """
    files, removed = source_files(600), [f"src/legacy/module{n}.rs" for n in range(6)]
    helpers, scripts = ["parse_old_ledger", "merge_old_accounts"], ["migrate:old", "seed:old"]
    stale = [f"The rest is in `{file}`." for file in removed]
    stale += [f"Call `{name}()` first." for name in helpers] + [f"Run `npm run {name}`." for name in scripts]

    def manifests(extra_helpers: list[str], extra_scripts: list[str]) -> Changes:
        return {
            "src/lib.rs": "".join(f"pub fn {name}() {{}}\n" for name in ["open_shop", *extra_helpers]),
            "package.json": json.dumps({"scripts": dict.fromkeys(["test", "build", *extra_scripts], "true")}) + "\n",
        }

    first: Changes = {file: source_text(file, 0) for file in removed}
    events: dict[float, Changes] = {100: first | manifests(helpers, scripts)}
    events[1] = documents(files, stale if is_stale else [])
    for n, file in enumerate(removed):
        events[0.9 - n / 10] = {file: None}
    events[0.25], events[0.15] = manifests([], scripts), manifests([], [])
    repository(root / "shop", files, commits, events)
    # The hook looks for the user's vault here.
    (root / "vault").symlink_to("shop/vault")


def guides(root: Path, count: int) -> None:
    """Guides that are a year old, with 15 files and 25 commits for each. Half of them cite a file that has gone."""
    writer, files = Writer(9), source_files(count * 15)
    removed = [f"src/legacy/module{n}.rs" for n in range(count // 2)]
    remarks = [f"The rest is in `{file}`." for file in removed] + [""] * (count - len(removed))
    events: dict[float, Changes] = {
        100: {file: source_text(file, 0) for file in removed},
        1: {f"{RULES}/guide-{n}.md": guide(writer, files, "guide-0.md", remark) for n, remark in enumerate(remarks)},
    }
    for n, file in enumerate(removed):
        events[0.9 - 0.8 * n / len(removed)] = {file: None}
    repository(root / "shop", files, count * 25, events)


def documents(files: list[str], stale: list[str]) -> Changes:
    """16 planning files, 5 plans, 23 notes, the 15 files of 5 features, and 41 guides."""
    writer = Writer(8)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        inputs.planning(root, phases=4, rows=20)
        inputs.features(root, 5)
        inputs.listing_vault(root / "vault", "shop", [writer.random.sample(files, 3) for _ in range(20)])
        for n in range(5):
            write(root / f"docs/plans/plan-{n}.md", inputs.plan_text(6, writer.random.sample(files, 8)))
        guides = ["README.md", "CLAUDE.md", "CONTRIBUTING.md", *(f"{RULES}/guide-{n}.md" for n in range(38))]
        for name, remark in itertools.zip_longest(guides, stale, fillvalue=""):
            write(root / name, guide(writer, files, "guide-0.md" if "/" in name else f"{RULES}/guide-0.md", remark))
        written = (path for path in sorted(root.rglob("*")) if path.is_file())
        return {path.relative_to(root).as_posix(): path.read_text("utf8") for path in written}


def guide(writer: Writer, files: list[str], neighbour: str, remark: str) -> str:
    """About 4 kB, with ten paths, five functions, five links and a command."""
    sections = [f"# {writer.name()}\n\n{remark}\n\n## Setup\n\n```sh\nnpm run build\n```\n"]
    for _ in range(5):
        first, second = writer.random.sample(files, 2)
        sections.append(
            f"## {writer.name()}\n\n{writer.words(50)}. It is in `{first}` and `{second}`.\n\n"
            f"{writer.words(60)}. Call `{Path(first).stem}_step3()`, after the [setup]({neighbour}#setup).\n"
        )
    return "\n".join(sections)
