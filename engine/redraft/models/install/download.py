"""Downloads the base models into the Hugging Face cache, pinned by revision and by hash."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from huggingface_hub import constants, get_session, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import httpx, tqdm  # type: ignore[attr-defined]

from redraft.errors import RedraftError
from redraft.models.spec import BASES, Base
from redraft.progress import Progress

OFFLINE_ADVICE = (
    "Redraft needs the internet once, to get its models. Connect and try again, "
    "or copy them from another computer (redraft models fetch --to DIR)."
)
STEP_BYTES = 128 * 1024
"""Progress is heard, and a cut download resumed, in steps of this size. The library's own is 10 MiB."""


def fetch_base(name: str, progress: Progress | None = None) -> Path:
    """The folder that holds a base model's files. Only those that are missing or damaged are downloaded."""
    base = BASES[name]
    step = f"Downloading model {list(BASES).index(name) + 1} of {len(BASES)}"
    done = 0

    class Bar(tqdm):
        def __init__(self, **options: object) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]
            self.update(0)

        def update(self, n: int = 1) -> None:
            self.n += n
            if progress:
                progress(step, done + self.n, base.size)

    for file in base.files:
        try:
            path = _fetch_file(base, file, Bar)
        except (OSError, httpx.HTTPError) as error:
            raise RedraftError(_reason(base, error)) from error
        done += path.stat().st_size
    return path.parent


def keep_if_intact(path: Path, sha256: str) -> bool:
    """A damaged file is removed, with the link to it: the hub's library trusts whatever its cache holds."""
    with suppress(FileNotFoundError), path.open("rb") as stream:
        if hashlib.file_digest(stream, "sha256").hexdigest() == sha256:
            return True
    path.resolve().unlink(missing_ok=True)
    path.unlink(missing_ok=True)
    return False


def _fetch_file(base: Base, file: str, bar: type[tqdm]) -> Path:
    cached = try_to_load_from_cache(base.repository, file, revision=base.revision)
    if isinstance(cached, str) and keep_if_intact(Path(cached), base.files[file]):
        return Path(cached)
    constants.DOWNLOAD_CHUNK_SIZE = STEP_BYTES
    with usable_proxy():
        get_session()
    path = Path(hf_hub_download(base.repository, file, revision=base.revision, token=False, tqdm_class=bar))
    # A download that was killed leaves its part behind, and the library never looks at that again.
    for part in path.parents[2].glob(f"blobs/{base.files[file]}*.incomplete"):
        part.unlink(missing_ok=True)
    if not keep_if_intact(path, base.files[file]):
        raise RedraftError(
            f"The download of {base.repository} was damaged on its way ({file} has the wrong hash). "
            "Try again, or on another network."
        )
    return path


@contextmanager
def usable_proxy() -> Iterator[None]:
    """For making an HTTP client, which reads the proxy's address from the environment."""
    try:
        yield
    except (ValueError, httpx.InvalidURL) as error:  # Its own message may show the proxy's password.
        raise RedraftError(
            "Redraft cannot use this computer's proxy. Its address (HTTPS_PROXY or ALL_PROXY) must look like "
            "http://host:port or socks5://host:port."
        ) from error


def _reason(base: Base, error: Exception) -> str:
    for cause in error, error.__cause__:
        if isinstance(cause, HfHubHTTPError):
            status = cause.response.status_code
            return f"The download of {base.repository} was refused (HTTP {status}). {OFFLINE_ADVICE}"
    if isinstance(error, OSError) and error.errno is not None:  # Only the disk's faults have a number.
        return f"Cannot keep {base.repository} in the Hugging Face cache (HF_HUB_CACHE): {error.strerror}."
    return f"Cannot download {base.repository}. {OFFLINE_ADVICE}"
