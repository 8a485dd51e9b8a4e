"""Gets spaCy's English model from conda-forge, since it is not on PyPI."""

import asyncio
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from redraft.errors import RedraftError
from redraft.models.install.download import OFFLINE_ADVICE, keep_if_intact
from redraft.models.spec import SPACY_MODEL, SPACY_PACKAGE, SPACY_SHA256
from redraft.progress import Progress

CHANNEL = "conda-forge"
RETRIES = 3
PATIENCE_SECONDS = 600
"""For one whole request. rattler's own default is to wait for ever."""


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
            if progress:
                progress("Downloading the grammar tagger", 0, 0)
            _download(Path(scratch) / SPACY_PACKAGE).replace(package)
        extract(package, Path(scratch))
        [model] = Path(scratch).glob(f"site-packages/{SPACY_MODEL}/{SPACY_MODEL}-*")
        shutil.copytree(model, folder / "spacy", ignore=shutil.ignore_patterns("ner"))


def _download(path: Path) -> Path:
    from rattler import Channel, Client
    from rattler.networking import RetryMiddleware
    from rattler.package_streaming import download_to_path

    # The default client would also look in the user's keyring, which a public package has no need of.
    client = Client([RetryMiddleware(RETRIES)], timeout=PATIENCE_SECONDS)
    try:
        asyncio.run(download_to_path(client, f"{Channel(CHANNEL).base_url}noarch/{path.name}", path))
    except Exception as error:  # rattler's errors share no narrower base.
        raise RedraftError(f"Cannot download spaCy's {SPACY_MODEL}. {OFFLINE_ADVICE}") from error
    if not keep_if_intact(path, SPACY_SHA256):
        raise RedraftError(f"The download of spaCy's {SPACY_MODEL} was damaged on its way. Try again.")
    return path
