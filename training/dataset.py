"""Reads the labelled rows and has the product's own code describe them."""

import csv
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent / "target" / "training"
IS_BAD = {"vague": True, "abstract": True, "testable": False, "concrete": False}


@dataclass(frozen=True)
class Row:
    text: str
    bad: bool
    features: list[str]
    words: list[str]


def build_describer() -> None:
    BUILD.mkdir(parents=True, exist_ok=True)
    subprocess.run(["rustc", "--edition=2024", HERE / "features.rs", "-o", BUILD / "features"], check=True)


def rows(kind: str) -> list[Row]:
    """Every row of `criteria` or `phases`. A text that is written twice counts once."""
    labels: dict[str, bool] = {}
    for path in sorted((HERE / "data").glob(f"*-{kind}*")):
        for text, bad in read(path):
            if labels.setdefault(text, bad) != bad:
                raise SystemExit(f"{path.name}: this text also has the opposite label: {text}")
    return describe(kind, list(labels.items()))


def read(path: Path) -> list[tuple[str, bool]]:
    with path.open(encoding="utf8", newline="") as file:
        if path.suffix == ".tsv":
            table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            return [(row["text"], IS_BAD[row["label"]]) for row in table]
        return [(f"{row['title']}\n{row['body']}", IS_BAD[row["label"]]) for row in map(json.loads, file)]


def describe(kind: str, labelled: list[tuple[str, bool]]) -> list[Row]:
    texts = "\0".join(text for text, _ in labelled)
    done = subprocess.run([BUILD / "features", kind], input=texts, stdout=subprocess.PIPE, encoding="utf8", check=True)
    lines = (line.split("\t") for line in done.stdout.splitlines())
    return [
        Row(text, bad, features.split(), words.split())
        for (text, bad), (features, words) in zip(labelled, lines, strict=True)
    ]


def lexicon() -> set[str]:
    lines = (HERE.parent / "src" / "judge" / "embedded" / "lexicon.txt").read_text(encoding="ascii").splitlines()
    return {word for line in lines if not line.startswith(("#", "[")) for word in line.split()}
