"""Gets spaCy's English model from conda-forge, since it is not on PyPI."""

import asyncio
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import getproxies

from redraft.errors import RedraftError
from redraft.models.install.download import OFFLINE_ADVICE, keep_if_intact
from redraft.models.spec import SPACY_MODEL, SPACY_PACKAGE, SPACY_SHA256
from redraft.progress import Progress
from redraft.storage import rename_patiently

CHANNEL = "conda-forge"
RETRIES = 3
PATIENCE_SECONDS = 60
"""For the next byte, so that a slow line may take as long as it needs. rattler would wait for ever."""
STEP = "Downloading the grammar tagger"
SOCKS_ADVICE = (
    "This one download cannot go through a SOCKS proxy. Name an http:// proxy in HTTPS_PROXY, "
    "or copy the models from another computer (redraft models fetch --to DIR)."
)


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
    try:
        asyncio.run(_download_while_it_moves(path, progress))
    except Exception as error:  # rattler's errors share no narrower base.
        proxies = getproxies()
        is_socks = proxies.get("https", proxies.get("all", "")).startswith("socks")
        advice = SOCKS_ADVICE if is_socks else OFFLINE_ADVICE
        raise RedraftError(f"Cannot download spaCy's {SPACY_MODEL}. {advice}") from error
    if not keep_if_intact(path, SPACY_SHA256):
        raise RedraftError(f"The download of spaCy's {SPACY_MODEL} was damaged on its way. Try again.")
    return path


async def _download_while_it_moves(path: Path, progress: Progress) -> None:
    from rattler import Channel, Client
    from rattler.networking import RetryMiddleware
    from rattler.package_streaming import download_to_path

    # The default client would also look in the user's keyring, which a public package has no need of.
    client = Client([RetryMiddleware(RETRIES)])
    address = f"{Channel(CHANNEL).base_url}noarch/{path.name}"
    download, heard = asyncio.create_task(download_to_path(client, address, path)), -1
    while not download.done():
        size = path.stat().st_size if path.exists() else 0
        if size == heard:
            raise TimeoutError
        progress(STEP, heard := size, 0)
        await asyncio.wait([download], timeout=PATIENCE_SECONDS)
    download.result()
