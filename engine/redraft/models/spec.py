"""Which base models there are, and which networks and graphs are made of them.

A prepared folder holds BASE.json (the tokenizer) and BASE.safetensors (the embeddings) for each base,
GRAPH.onnx and GRAPH.data for each graph, and spaCy's model.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from redraft_assets import ASSETS

MODELS = ASSETS / "models"
"""The adapters, and the graphs without their weights."""
FORMAT = 1
"""Raise it whenever the same downloads, adapters and graphs would give other prepared files."""


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    parameter: str
    first_row: int = 0


@dataclass(frozen=True, slots=True)
class Base:
    repository: str
    revision: str
    size: int
    """Of all its files, in bytes."""
    files: Mapping[str, str]
    """The SHA-256 of each."""
    subwords: str
    """The parameter that embeds subwords."""
    tables: tuple[Table, ...]
    """The other embeddings."""
    vocabulary_adapter: str | None = None
    """An adapter that adds the `degrees` tokens, and narrows the output layer to a `shortlist`."""


@dataclass(frozen=True, slots=True)
class Network:
    base: str
    adapter: str | None
    graphs: tuple[str, ...]


BASES = {
    "bart": Base(
        "facebook/bart-base",
        "aadd2ab0ae0c8268c7c9693540e9904811f36177",
        size=559_067_494,
        files={
            "config.json": "c4022c931216afcb778991477332e5312aca8be478027ee3a8bf34b7004c44e2",
            "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
            "model.safetensors": "1bd3ac8e5b3ac71c77cf18fbcd8b113e0bfceced94c5cfbbb9a2b4bb4781190b",
        },
        subwords="shared.weight",
        tables=(
            Table("encoder_positions", "encoder.embed_positions.weight", first_row=2),
            Table("decoder_positions", "decoder.embed_positions.weight", first_row=2),
        ),
        vocabulary_adapter="corrector.safetensors",
    ),
    "bert": Base(
        "google-bert/bert-base-cased",
        "cd5ef92a9fb2f889e972770a36d4ed042daf221e",
        size=436_192_151,
        files={
            "config.json": "8b73abed2d67075fd3ec0f840aa53d9cccdc9169c04a7da135c07e721910ed74",
            "tokenizer.json": "5b3360be30cdf39081153cf9d30bfb0503c011462fc9f77f097127c83ef0f4d9",
            "model.safetensors": "1d8bdcee6021e2c25f0325e84889b61c2eb26b843eef5659c247af138d64f050",
        },
        subwords="embeddings.word_embeddings.weight",
        tables=(
            Table("positions", "embeddings.position_embeddings.weight"),
            Table("segments", "embeddings.token_type_embeddings.weight"),
        ),
    ),
    "roberta": Base(
        "FacebookAI/roberta-large",
        "722cf37b1afa9454edce342e7895e588b6ff1d59",
        size=1_423_056_824,
        files={
            "config.json": "82ba49810e6441735e696033ac2512ee09da555507b2917ac3865b202d592cc3",
            "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
            "model.safetensors": "047c85f0b96269cd62e6f732644f067004eebd95af5b5d35965ae2528f13bf38",
        },
        subwords="embeddings.word_embeddings.weight",
        tables=(
            Table("positions", "embeddings.position_embeddings.weight", first_row=2),
            Table("segments", "embeddings.token_type_embeddings.weight"),
        ),
    ),
}
JUDGE_LAYERS = 18
"""Of RoBERTa's 24. The last ones serve its own task, guessing masked words."""

NETWORKS = (
    Network("bart", "corrector.safetensors", graphs=("encoder", "decoder")),
    Network("bert", "tagger.safetensors", graphs=("tagger",)),
    Network("bert", None, graphs=("masked",)),
    Network("roberta", "judge.safetensors", graphs=("judge",)),
)
FIRST_GRAPH = "tagger"
"""Every check starts with it."""
GRAPHS = (FIRST_GRAPH, *(graph for network in NETWORKS for graph in network.graphs if graph != FIRST_GRAPH))

SPACY_MODEL = "en_core_web_sm"
SPACY_PACKAGE = f"spacy-model-{SPACY_MODEL}-3.8.0-pyhd8ed1ab_0.conda"
SPACY_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
