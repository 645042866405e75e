"""Rebuilds the embedded judge's weights from `data/`."""

# CI checks types without the training libraries, and some of them ship no types.
# mypy: disable-error-code="import-not-found, import-untyped"

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

import dataset
from dataset import Row
from meanings import Floats, word_vectors

WEIGHTS = dataset.HERE.parent / "src" / "judge" / "embedded" / "weights"
SCALE = 100  # Weights ship as whole hundredths.


@dataclass(frozen=True)
class Kind:
    """One of the two models, and how it is fitted."""

    name: str
    inverse_penalty: float
    meaning_emphasis: float  # More does better on our own rows, but lets the subject of a text sway its score.
    fewest_rows_for_a_feature: int
    class_weight: str | None
    firm_margin: int  # How far above the doubtful threshold a firm answer starts.


# In the order of the columns of words.tsv. The settings for criteria were chosen on real plans, where few criteria are
# vague, so the two labels are not given equal weight there.
KINDS = (
    Kind(
        "criteria",
        inverse_penalty=0.1,
        meaning_emphasis=1.0,
        fewest_rows_for_a_feature=6,
        class_weight=None,
        firm_margin=105,
    ),
    Kind(
        "phases",
        inverse_penalty=0.4,
        meaning_emphasis=1.5,
        fewest_rows_for_a_feature=2,
        class_weight="balanced",
        firm_margin=80,
    ),
)


@dataclass(frozen=True)
class Model:
    weights: dict[str, int]
    meanings: dict[str, int]
    doubtful: int  # The score at which vague and fine are equally likely.


def main() -> None:
    dataset.build_describer()
    rows = {kind: dataset.rows(kind.name) for kind in KINDS}
    vectors = word_vectors({word for kind in KINDS for row in rows[kind] for word in row.words} | dataset.lexicon())
    models = [train(kind, rows[kind], vectors) for kind in KINDS]
    write("words", {word: "\t".join(str(model.meanings[word]) for model in models) for word in vectors})


def train(kind: Kind, rows: list[Row], vectors: dict[str, Floats]) -> Model:
    model = fit(kind, rows, vectors)
    table = model.weights | {"threshold:doubtful": model.doubtful, "threshold:firm": model.doubtful + kind.firm_margin}
    write(kind.name, {name: str(weight) for name, weight in table.items()})
    return model


def fit(kind: Kind, rows: list[Row], vectors: dict[str, Floats]) -> Model:
    counts = Counter(name for row in rows for name in row.features if name.isascii())
    names = sorted(name for name, count in counts.items() if count >= kind.fewest_rows_for_a_feature)
    columns = {name: column for column, name in enumerate(names)}
    cells = [(line, columns[name]) for line, row in enumerate(rows) for name in row.features if name in columns]
    named = sparse.coo_matrix((np.ones(len(cells)), tuple(np.array(cells).T)), shape=(len(rows), len(names)))
    meant = kind.meaning_emphasis * np.array([meaning(row, vectors) for row in rows])
    regression = LogisticRegression(C=kind.inverse_penalty, class_weight=kind.class_weight, tol=1e-7, max_iter=1000)
    # A row that readers may take either way counts in part as bad and in part as fine.
    bad = [(line, True, row.chance) for line, row in enumerate(rows) if row.chance > 0]
    fine = [(line, False, 1 - row.chance) for line, row in enumerate(rows) if row.chance < 1]
    lines, labels, shares = map(list, zip(*bad, *fine, strict=True))
    regression.fit(sparse.hstack([named, meant]).tocsr()[lines], labels, sample_weight=shares)
    by_name, direction = np.split(regression.coef_[0] * SCALE, [len(names)])
    return Model(
        weights={name: round(weight) for name, weight in zip(names, by_name, strict=True) if round(weight)},
        # The model is linear, so all that it needs of a word's vector is one number.
        meanings={word: round(kind.meaning_emphasis * float(vector @ direction)) for word, vector in vectors.items()},
        doubtful=round(-regression.intercept_[0] * SCALE),
    )


def meaning(row: Row, vectors: dict[str, Floats]) -> Floats:
    known = [vectors[word] for word in row.words if word in vectors]
    return sum(known, start=np.zeros_like(vectors["the"])) / math.sqrt(max(1, len(known)))


def write(name: str, table: dict[str, str]) -> None:
    lines = (f"{key}\t{table[key]}\n" for key in sorted(table))
    (WEIGHTS / f"{name}.tsv").write_text("".join(lines), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
