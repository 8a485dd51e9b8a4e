"""Gets spaCy's English model, which is not on PyPI: an installed one, or else conda-forge's."""

import asyncio
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from redraft.errors import RedraftError
from redraft.models.fetch import OFFLINE_ADVICE, File
from redraft.progress import Progress

MODEL = "en_core_web_sm"
CHANNEL = "conda-forge"
RETRIES = 3
PATIENCE_SECONDS = 600
"""For one whole request. rattler's own default is to wait for ever."""
ARCHIVE = File(
    f"spacy-model-{MODEL}-3.8.0-pyhd8ed1ab_0.conda",
    12733133,
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
)


def fetch_spacy(folder: Path, downloads: Path, progress: Progress | None = None) -> None:
    """Put the model in `folder`, for `load_spacy`. The archive stays in `downloads`, to rebuild offline."""
    if bundle := getattr(sys, "_MEIPASS", None):
        # A frozen build carries the model, which is a tenth of the size of the library that fetches it.
        shutil.copytree(Path(bundle) / MODEL, folder / "spacy")
        return
    spec = find_spec(MODEL)
    if spec and spec.origin and _copy_model(Path(spec.origin).parent, folder):
        return
    from rattler.package_streaming import extract

    archive = downloads / ARCHIVE.name
    downloads.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=downloads, prefix="unfinished-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        if not ARCHIVE.is_at(archive):
            if progress:
                progress("Downloading the grammar tagger", 0, 0)
            try:
                asyncio.run(_download(scratch))
            except Exception as error:  # rattler's errors share no narrower base.
                raise RedraftError(f"Cannot download spaCy's {MODEL}. {OFFLINE_ADVICE}") from error
            if not ARCHIVE.is_at(scratch / ARCHIVE.name):
                raise RedraftError(f"The download of spaCy's {MODEL} was damaged on its way. Try again.")
            (scratch / ARCHIVE.name).replace(archive)
        extract(archive, scratch / "package")
        _copy_model(scratch / "package" / "site-packages" / MODEL, folder)


async def _download(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.networking import RetryMiddleware
    from rattler.package_streaming import download_to_path

    # The default client would also look in the user's keyring, which a public package has no need of.
    client = Client([RetryMiddleware(RETRIES)], timeout=PATIENCE_SECONDS)
    [records] = await Gateway(cache_dir=scratch, client=client).query(
        [CHANNEL], ["noarch"], [f"spacy-model-{MODEL}"], recursive=False, channel_relations="disabled"
    )
    [url] = {record.url for record in records if record.file_name == ARCHIVE.name}
    await download_to_path(client, url, scratch / ARCHIVE.name)


def _copy_model(package: Path, folder: Path) -> bool:
    for model in package.glob(f"{MODEL}-3.8.*"):
        shutil.copytree(model, folder / "spacy", ignore=shutil.ignore_patterns("ner"))
        return True
    return False
