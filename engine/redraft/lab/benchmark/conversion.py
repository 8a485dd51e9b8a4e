"""Gives transformers and CTranslate2 the corrector's merged weights."""

import hashlib
import shutil
from pathlib import Path

import numpy as np

from redraft.models.install.download import fetch_base
from redraft.models.install.weights import Weights
from redraft.models.spec import MODELS
from redraft.models.subwords import BART_VOCABULARY
from redraft.text.options import DEGREES

ADAPTER = MODELS / "corrector.safetensors"


def peers_folder(work: Path) -> Path:
    return work / f"peers-{hashlib.sha256(ADAPTER.read_bytes()).hexdigest()[:16]}"


def convert(folder: Path) -> None:
    """Make `folder`, with one subfolder for each peer. It appears only when it is whole."""
    import ctranslate2
    import torch
    import transformers

    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    staging, base = folder.with_suffix(".unfinished"), fetch_base("bart")
    shutil.rmtree(staging, ignore_errors=True)
    weights = Weights(base, ADAPTER)
    config = transformers.BartConfig.from_pretrained(base, vocab_size=BART_VOCABULARY + len(DEGREES))
    model = transformers.BartForConditionalGeneration(config)
    weights.own["shared.weight"] = np.concatenate([weights["shared.weight"], weights["degrees"]])
    for name, parameter in model.model.named_parameters():
        parameter.detach().copy_(torch.from_numpy(weights[name]))
    # The base's own settings are for summaries: they forbid repeating three subwords, for instance.
    model.generation_config = transformers.GenerationConfig(  # type: ignore[no-untyped-call]
        bos_token_id=config.bos_token_id,
        eos_token_id=config.eos_token_id,
        pad_token_id=config.pad_token_id,
        decoder_start_token_id=config.decoder_start_token_id,
    )
    tokenizer = transformers.AutoTokenizer.from_pretrained(base)
    tokenizer.add_tokens([f"<degree{degree}>" for degree in DEGREES])
    model.save_pretrained(staging / "transformers")
    tokenizer.save_pretrained(staging / "transformers")

    # Our output layer, as a vocabulary map: the shortlist always, and any subword of the source.
    subwords = tokenizer.convert_ids_to_tokens(list(range(BART_VOCABULARY)))
    always = " ".join(subwords[subword] for subword in weights.own["shortlist"].astype(np.int64))
    lines = [f"\t{always}", *(f"{subword}\t{subword}" for subword in subwords)]
    (staging / "map.txt").write_text("\n".join(lines), encoding="utf-8")
    converter = ctranslate2.converters.TransformersConverter(str(staging / "transformers"))
    converter.convert(str(staging / "ctranslate2"), vmap=str(staging / "map.txt"), quantization="int8")
    staging.rename(folder)
