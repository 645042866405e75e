"""Packs a release archive: the program, its completions, its man page and the licences.

Usage: archive.py PROGRAM TARGET FOLDER
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
GENERATED = {
    "man/docvitals.1": ["man"],
    "completions/docvitals.bash": ["completions", "bash"],
    "completions/_docvitals": ["completions", "zsh"],
    "completions/docvitals.fish": ["completions", "fish"],
    "completions/docvitals.elv": ["completions", "elvish"],
    "completions/_docvitals.ps1": ["completions", "powershell"],
}


def main(name: str, target: str, folder: str) -> None:
    program = shutil.which(name) or sys.exit(f"error: {name} is no program")
    version = subprocess.check_output([program, "--version"], text=True).split()[-1]
    stem = f"docvitals-{version}-{target}"
    with tempfile.TemporaryDirectory() as scratch:
        contents = Path(scratch, stem)
        for path, arguments in GENERATED.items():
            (contents / path).parent.mkdir(parents=True, exist_ok=True)
            (contents / path).write_bytes(subprocess.check_output([program, *arguments]))
        # On Windows, `which` may spell the ending in capitals.
        shutil.copy(program, contents / Path(program).name.lower())
        for document in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"]:
            shutil.copy(CHECKOUT / document, contents)
        kind = "zip" if "windows" in target else "gztar"
        print(shutil.make_archive(str(Path(folder, stem).resolve()), kind, scratch, stem))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
