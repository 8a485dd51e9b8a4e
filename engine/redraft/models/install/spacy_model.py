"""Gets spaCy's English model from conda-forge, since it is not on PyPI."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

from redraft.errors import RedraftError
from redraft.models.install.download import OFFLINE_ADVICE, keep_if_intact, usable_proxy
from redraft.models.spec import SPACY_MODEL, SPACY_PACKAGE, SPACY_SHA256
from redraft.progress import Progress
from redraft.storage import rename_patiently

CHANNEL = "conda-forge"
RETRIES = 3
PATIENCE_SECONDS = 60
"""For the next byte, so that a slow line may take as long as it needs."""
STEP = "Downloading the grammar tagger"


def fetch_spacy(folder: Path, downloads: Path, progress: Progress | None = None) -> None:
    """Put the model in `folder`, for `load_spacy`. The package stays in `downloads`, to rebuild offline."""
    if bundle := getattr(sys, "_MEIPASS", None):
        # A frozen build carries what this function gave when it was built: a tenth of rattler's size.
        shutil.copytree(Path(bundle) / SPACY_MODEL, folder / "spacy")
        return
    from rattler.package_streaming import extract

    package = downloads / SPACY_PACKAGE
    downloads.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=downloads, prefix="unfinished-", ignore_cleanup_errors=True) as scratch:
        if not keep_if_intact(package, SPACY_SHA256):
            fresh = _download(Path(scratch) / SPACY_PACKAGE, progress or (lambda step, done, total: None))
            rename_patiently(fresh, package)
        extract(package, Path(scratch))
        [model] = Path(scratch).glob(f"site-packages/{SPACY_MODEL}/{SPACY_MODEL}-*")
        shutil.copytree(model, folder / "spacy", ignore=shutil.ignore_patterns("ner"))


def _download(path: Path, progress: Progress) -> Path:
    from rattler import Channel

    address = f"{Channel(CHANNEL).base_url}noarch/{path.name}"
    with usable_proxy():
        client = httpx.Client(follow_redirects=True, timeout=PATIENCE_SECONDS)
    try:
        with client:
            path.write_bytes(_fetched(client, address, progress))
    except httpx.HTTPError as error:
        raise RedraftError(f"Cannot download spaCy's {SPACY_MODEL}. {OFFLINE_ADVICE}") from error
    if not keep_if_intact(path, SPACY_SHA256):
        raise RedraftError(f"The download of spaCy's {SPACY_MODEL} was damaged on its way. Try again.")
    return path


def _fetched(client: httpx.Client, address: str, progress: Progress) -> bytearray:
    """A cut download goes on from where it was. It is given up when `RETRIES` more tries get no further."""
    data, furthest, failures = bytearray(), 0, 0
    while True:
        progress(STEP, len(data), 0)
        try:
            with client.stream(
                "GET", address, headers={"Range": f"bytes={len(data)}-"} if data else {}
            ) as reply:
                if reply.raise_for_status().status_code != httpx.codes.PARTIAL_CONTENT:
                    data.clear()
                size = len(data) + int(reply.headers.get("Content-Length", 0))
                for part in reply.iter_bytes():
                    data += part
                    progress(STEP, len(data), size)
            return data
        except httpx.TransportError:
            failures = 0 if len(data) > furthest else failures + 1
            furthest = max(furthest, len(data))
            if failures > RETRIES:
                raise
