"""Downloads the base models into the Hugging Face cache, pinned by revision and by hash."""

import hashlib
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from filelock import FileLock

from redraft.errors import RedraftError
from redraft.progress import Progress

OFFLINE_ADVICE = (
    "Redraft needs the internet once, to get its models. Connect and try again, "
    "or copy them from another computer (redraft models fetch --to DIR)."
)


@dataclass(frozen=True, slots=True)
class File:
    name: str
    size: int
    sha256: str

    def is_at(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256


@dataclass(frozen=True, slots=True)
class Base:
    repository: str
    revision: str
    step: str
    files: tuple[File, ...]


# fmt: off
BASES = {
    "bart": Base(
        "facebook/bart-base", "aadd2ab0ae0c8268c7c9693540e9904811f36177", "Downloading model 1 of 2",
        (
            File("config.json", 1716,
                 "c4022c931216afcb778991477332e5312aca8be478027ee3a8bf34b7004c44e2"),
            File("tokenizer.json", 1355863,
                 "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e"),
            File("model.safetensors", 557709915,
                 "1bd3ac8e5b3ac71c77cf18fbcd8b113e0bfceced94c5cfbbb9a2b4bb4781190b"),
        ),
    ),
    "bert": Base(
        "google-bert/bert-base-cased", "cd5ef92a9fb2f889e972770a36d4ed042daf221e", "Downloading model 2 of 2",
        (
            File("config.json", 570,
                 "8b73abed2d67075fd3ec0f840aa53d9cccdc9169c04a7da135c07e721910ed74"),
            File("tokenizer.json", 435797,
                 "5b3360be30cdf39081153cf9d30bfb0503c011462fc9f77f097127c83ef0f4d9"),
            File("model.safetensors", 435755784,
                 "1d8bdcee6021e2c25f0325e84889b61c2eb26b843eef5659c247af138d64f050"),
        ),
    ),
}
# fmt: on


def fetch_base(name: str, progress: Progress | None = None) -> Path:
    """The folder that holds a base model's files. Only those that are missing or damaged are downloaded."""
    # Imported here, so that a run with its models ready never loads a network library.
    from huggingface_hub import constants
    from huggingface_hub.file_download import repo_folder_name

    base = BASES[name]
    home = Path(constants.HF_HUB_CACHE) / repo_folder_name(repo_id=base.repository, repo_type="model")
    folder = home / "snapshots" / base.revision
    for file in base.files:
        if file.is_at(folder / file.name):
            continue
        partial = home / "blobs" / f"{file.sha256}.redraft.incomplete"
        try:
            partial.parent.mkdir(parents=True, exist_ok=True)
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(home / "redraft.lock"):
                if not file.is_at(folder / file.name):
                    _download(base, file, partial, progress)
                    partial.replace(folder / file.name)
        except OSError as error:
            raise RedraftError(f"Cannot keep {base.repository} in {home}: {error.strerror}.") from error
    return folder


def _download(base: Base, file: File, partial: Path, progress: Progress | None) -> None:
    """Carry on from what `partial` holds. (`hf_hub_download` would start a cut file again.)"""
    from huggingface_hub import hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError, HTTPError  # type: ignore[attr-defined]
    from huggingface_hub.file_download import http_get

    total = sum(each.size for each in base.files)
    before = sum(each.size for each in base.files[: base.files.index(file)])
    with partial.open("ab") as stream:

        def report(_added: int = 0) -> None:
            if progress:
                progress(base.step, before + stream.tell(), total)

        def bar(**_options: object) -> AbstractContextManager[SimpleNamespace]:
            return nullcontext(SimpleNamespace(update=report))

        report()
        try:
            if stream.tell() < file.size:
                url = hf_hub_url(base.repository, file.name, revision=base.revision)
                http_get(url, stream, resume_size=stream.tell(), tqdm_class=cast(Any, bar))
        except HfHubHTTPError as error:
            status = error.response.status_code
            raise RedraftError(
                f"The download of {base.repository} was refused (HTTP {status}). {OFFLINE_ADVICE}"
            ) from error
        except (HTTPError, OSError) as error:
            if isinstance(error, OSError) and error.errno is not None:
                raise  # The disk's fault, not the network's.
            raise RedraftError(f"Cannot download {base.repository}. {OFFLINE_ADVICE}") from error
        report()
    if not file.is_at(partial):
        partial.unlink()
        raise RedraftError(
            f"The download of {base.repository} was damaged on its way ({file.name} has the wrong hash). "
            "Try again, or on another network."
        )
