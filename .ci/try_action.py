"""Runs the script steps of action.yml as a runner would, on the copy of examples/ in the working directory.

The steps that use another action, which are the cache's, are passed over.

Usage: try_action.py SCRATCH_FOLDER
"""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

CHECKOUT = Path(__file__).resolve().parent.parent
ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text())
SCRIPTS = [step for step in ACTION["runs"]["steps"] if "run" in step]


@dataclass
class Outcome:
    status: int
    log: str
    outputs: dict[str, str]


def main(scratch: Path) -> None:
    for step in SCRIPTS:
        assert "${{" not in step["run"], f"{step['name']} must take its inputs from the environment"
        as_the_runner_starts_it = f"set -eo pipefail\n{step['run']}"
        subprocess.run(["shellcheck", "--shell=bash", "-"], input=as_the_runner_starts_it, text=True, check=True)

    faulty = run(scratch, {"sarif-file": "out put/findings.sarif"}, cached=False)
    assert (faulty.status, faulty.outputs) == (1, {"exit-status": "1"}), faulty
    assert "::error file=.planning/" in faulty.log, faulty
    results = json.loads(Path("out put/findings.sarif").read_text())["runs"][0]["results"]
    assert {"roadmap", "plan", "vault"} <= {result["ruleId"].split("/")[0] for result in results}

    below = run(scratch, {"working-directory": "docs", "paths": "plans\n\n", "args": "--strict\n--exit-zero"})
    assert (below.status, below.outputs) == (0, {"exit-status": "0"}), below
    assert " file=docs/plans/" in below.log and "file=.planning/" not in below.log, below

    unchanged = run(scratch, {"since": "HEAD", "fail-on": "info"})
    assert unchanged.status == 0 and "::error" not in unchanged.log, unchanged
    Path(".planning/PROJECT.md").unlink()
    changed = run(scratch, {"since": "HEAD", "fail-on": "critical"})
    assert changed.status == 1 and changed.log.count("::error") == 1, changed
    for name in ["since", "fail-on"]:
        unusable = run(scratch, {name: "--help"})
        assert unusable.status == 2, unusable

    Path("a $(folder) *").mkdir()
    for args, status in [("", 2), ("--allow-empty", 0)]:
        empty = run(scratch, {"paths": "a $(folder) *", "args": args})
        assert (empty.status, empty.outputs) == (status, {"exit-status": str(status)}), empty

    Path("docvitals.toml").write_text('"##[warning]key" = 1\n')
    broken = run(scratch, {})
    assert broken.status == 2 and "## [warning]key" in broken.log and "##[" not in broken.log, broken
    print("The action's scripts gave the expected annotations, SARIF and exit statuses.")


def run(scratch: Path, inputs: dict[str, str], *, cached: bool = True) -> Outcome:
    context = {f"inputs.{name}": inputs.get(name, spec["default"]) for name, spec in ACTION["inputs"].items()}
    output_file = scratch / "step-output"
    runner = {
        "GITHUB_ACTION_PATH": str(CHECKOUT),
        "GITHUB_OUTPUT": str(output_file),
        "RUNNER_TEMP": str(scratch),
        "RUNNER_OS": "Linux",
        "RUNNER_ARCH": "X64",
    }

    def expand(template: str) -> str:
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context[match[1]], template)

    status, log = 0, ""
    for step in SCRIPTS:
        if cached and "cache-hit" in step.get("if", ""):
            continue
        output_file.write_text("")
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=expand(step.get("working-directory", ".")),
            env=os.environ | runner | {name: expand(value) for name, value in step.get("env", {}).items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        for line in output_file.read_text().splitlines():
            name, value = line.split("=", 1)
            context[f"steps.{step['id']}.outputs.{name}"] = value
        status, log = done.returncode, done.stdout
        assert status == 0 or step is SCRIPTS[-1], f"{step['name']} failed:\n{log}"
    return Outcome(status, log, {name: expand(spec["value"]) for name, spec in ACTION["outputs"].items()})


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
