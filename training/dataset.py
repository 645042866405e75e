"""Reads the labelled rows and has the product's own code describe them."""

import csv
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent / "target" / "training"
# The chance that a reader calls a text bad, by what one rater said of it.
CHANCE_OF_GRADE = {"0": 0.0, "1": 0.22, "2": 0.78, "3": 1.0}
CHANCE_OF_LABEL = {"concrete": 0.0, "abstract": 1.0}


@dataclass(frozen=True)
class Row:
    text: str
    chance: float  # That a reader calls it vague or abstract.
    features: list[str]
    words: list[str]


def build_describer() -> None:
    BUILD.mkdir(parents=True, exist_ok=True)
    subprocess.run(["rustc", "-O", "--edition=2024", HERE / "features.rs", "-o", BUILD / "features"], check=True)


def rows(kind: str) -> list[Row]:
    """Every row of `criteria` or `phases`. A text that is written twice counts once."""
    chances: dict[str, float] = {}
    for path in sorted((HERE / "data").glob(f"*-{kind}*")):
        for text, chance in read(path):
            if chances.setdefault(text, chance) != chance:
                raise SystemExit(f"{path.name}: this text is also labelled in another way: {text}")
    return describe(kind, list(chances.items()))


def read(path: Path) -> list[tuple[str, float]]:
    with path.open(encoding="utf8", newline="") as file:
        if path.suffix == ".tsv":
            table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            return [(row["text"], fmean(CHANCE_OF_GRADE[grade] for grade in row["grades"].split(","))) for row in table]
        return [(f"{row['title']}\n{row['body']}", CHANCE_OF_LABEL[row["label"]]) for row in map(json.loads, file)]


def describe(kind: str, labelled: list[tuple[str, float]]) -> list[Row]:
    texts = "\0".join(text for text, _ in labelled)
    done = subprocess.run([BUILD / "features", kind], input=texts, stdout=subprocess.PIPE, encoding="utf8", check=True)
    lines = (line.split("\t") for line in done.stdout.splitlines())
    return [
        Row(text, chance, features.split(), words.split())
        for (text, chance), (features, words) in zip(labelled, lines, strict=True)
    ]


def lexicon() -> set[str]:
    lines = (HERE.parent / "src" / "judge" / "embedded" / "lexicon.txt").read_text(encoding="ascii").splitlines()
    return {word for line in lines if not line.startswith(("#", "[")) for word in line.split()}
