"""Gives each word one fixed vector, by running all-MiniLM-L6-v2 on the word alone."""

# CI checks types without the training libraries, and some of them ship no types.
# mypy: disable-error-code="import-not-found, import-untyped"

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

MODEL = "Xenova/all-MiniLM-L6-v2"
BATCH = 128

Floats: TypeAlias = NDArray[np.float64]


def word_vectors(extra_words: Iterable[str]) -> dict[str, Floats]:
    """Centred unit vectors for the model's whole English words and for `extra_words`."""
    lines = Path(hf_hub_download(MODEL, "vocab.txt")).read_text(encoding="utf8").split("\n")
    pieces = {piece: index for index, piece in enumerate(lines)}
    words = {word for word in [*filter(str.isalpha, pieces), *extra_words] if word.isascii()}
    encoded = sorted(((word, encode(word, pieces)) for word in words), key=lambda pair: (len(pair[1]), pair[0]))
    vectors = unit(embed([ids for _, ids in encoded]))
    return dict(zip((word for word, _ in encoded), unit(vectors - vectors.mean(axis=0)), strict=True))


def encode(phrase: str, pieces: dict[str, int]) -> list[int]:
    """WordPiece: take the longest known piece, again and again."""
    ids = [pieces["[CLS]"]]
    for word in phrase.split("-"):
        mark = ""
        while word:
            length = next((n for n in range(len(word), 0, -1) if mark + word[:n] in pieces), len(word))
            ids.append(pieces.get(mark + word[:length], pieces["[UNK]"]))
            word, mark = word[length:], "##"
    return [*ids, pieces["[SEP]"]]


def embed(sequences: list[list[int]]) -> Floats:
    """Sequences of one length go together, so that none needs padding."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    vectors = []
    for _, group in groupby(sequences, key=len):
        same_length = np.array(list(group), dtype=np.int64)
        for ids in np.split(same_length, range(BATCH, len(same_length), BATCH)):
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors.append(session.run(None, inputs)[0].mean(axis=1))
    return np.concatenate(vectors, dtype=np.float64)


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return scaled
