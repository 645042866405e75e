"""Runs the five audits on a copy of examples/, and fails unless each finds that project's deliberate faults.

Usage: audit_examples.py COMMAND... (whatever starts docvitals, by an absolute path or from PATH)
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
# The arguments, the verdict, and a rule that must be among the findings.
AUDITS = [
    (["roadmap"], "issues", "roadmap/status-drift"),
    (["plan", "docs/plans/dock-alerts.md"], "needs-work", "plan/vague-criterion"),
    (["vault", "./vault", "--no-timestamp"], "critical", "vault/ghost-link"),
    (["docs"], "issues", "docs/stale-path"),
    (["spec"], "issues", "spec/unknown-reference"),
]


def main(command: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        project = shutil.copytree(EXAMPLES, Path(scratch, "examples"))
        git = ["git", "-C", str(project), "-c", "user.name=CI", "-c", "user.email=ci@example.com"]
        for step in [["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "--message", "Add the examples"]]:
            subprocess.run(git + step, check=True)
        # The copy has none of our history, so its guide needs a stale line of its own.
        subprocess.run([*git, "mv", "src/hire/unlock.py", "src/hire/codes.py"], check=True)
        for arguments, verdict, rule in AUDITS:
            flags = ["--format", "json", "--fail-on", "minor"]
            done = subprocess.run([*command, *arguments, *flags], cwd=project, stdout=subprocess.PIPE)
            if done.returncode != 1:
                sys.exit(f"error: {arguments[0]} exited {done.returncode}, not 1")
            [target] = json.loads(done.stdout)["targets"]
            found = {finding["rule"] for finding in target["findings"]}
            if target["verdict"] != verdict or rule not in found:
                sys.exit(f"error: expected {verdict} with {rule}, got {target['verdict']} with {sorted(found)}")
            print(f"{arguments[0]}: {verdict}, {len(target['findings'])} findings")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
