"""Scores every subword of a correct text by masking it, for the probability dictionary."""

import io
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import BertForMaskedLM

from redraft.lab.training.loop import Report
from redraft.models import subwords as sw
from redraft.storage import write_atomically

CHUNK = 500
"""Sentences in each saved file, and so the most that a stopped run loses."""
SUBWORDS_IN_BATCH = 30_000
MOST_NUMBERS = 30


def is_usable(sentence: str, vocabulary: sw.Vocabulary) -> bool:
    """The paper leaves out sentences with a URL, an e-mail address or many numbers."""
    numbers = sum(word.isdigit() for word in sentence.split())
    fits = 0 < len(vocabulary.encode(sentence).ids) <= sw.MAX_SUBWORDS
    return fits and numbers < MOST_NUMBERS and not re.search(r"://|www\.|\w@\w", sentence)


def score_sentences(
    base: Path, sentences: Sequence[str], folder: Path, report: Report
) -> NDArray[np.float16]:
    """Each subword's log probability, in the order of the text. Chunks already in `folder` are not redone."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = BertForMaskedLM.from_pretrained(base).eval()
    torch.nn.Module.to(model, device, torch.float16 if device == "cuda" else torch.float32)
    vocabulary = sw.Vocabulary(base / "tokenizer.json")
    folder.mkdir(parents=True, exist_ok=True)
    chunks = []
    for first in range(0, len(sentences), CHUNK):
        chunk = sentences[first : first + CHUNK]
        path = folder / f"{first}-{first + len(chunk)}.npy"
        if not path.exists():
            np.save(buffer := io.BytesIO(), _score(model, [vocabulary.encode(text).ids for text in chunk]))
            write_atomically(path, buffer.getvalue())
        chunks.append(np.load(path))
        report(first + len(chunk), len(sentences), "")
    return np.concatenate(chunks)


@torch.inference_mode()
def _score(model: BertForMaskedLM, sentences: list[tuple[int, ...]]) -> NDArray[np.float16]:
    lengths = np.array([len(ids) for ids in sentences])
    padded = np.zeros((len(sentences), lengths.max() + 2), dtype=np.int64)
    for number, ids in enumerate(sentences):
        padded[number, : len(ids) + 2] = [sw.BERT_CLS, *ids, sw.BERT_SEP]
    owners = np.repeat(np.arange(len(sentences)), lengths)
    places = np.concatenate([np.arange(1, length + 1) for length in lengths])
    waiting = np.argsort(-lengths[owners], kind="stable")
    scores = np.zeros(len(owners), dtype=np.float16)
    while len(waiting):
        width = lengths[owners[waiting[0]]] + 2
        batch, waiting = np.split(waiting, [SUBWORDS_IN_BATCH // width])
        rows = torch.from_numpy(padded[owners[batch], :width]).to(model.device)
        masks = (torch.arange(len(batch)).to(model.device), torch.from_numpy(places[batch]).to(model.device))
        originals = rows[masks]
        rows[masks] = sw.BERT_MASK
        states = model.bert(rows, attention_mask=rows != sw.BERT_PAD)[0][masks]
        scores[batch] = model.cls(states).float().log_softmax(-1)[masks[0], originals].cpu().numpy()
    return scores
