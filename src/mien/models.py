"""Model files: from the `MIEN_MODELS` folder, from the cache, or once from Hugging Face."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mien.errors import SetupError
from mien.progress import progress

_CONNECT_SECONDS = 5.0
_ANSWER_SECONDS = 60.0


class NoSuchModelError(SetupError):
    """The hub answered, and does not offer that file."""


def own_folder() -> Path | None:
    """Return the folder that `MIEN_MODELS` names, if it is set."""
    name = os.environ.get("MIEN_MODELS")
    return Path(name).expanduser() if name else None


def cache_dir() -> Path:
    """Return the folder for files that are derived from models. `MIEN_CACHE` moves it."""
    from platformdirs import user_cache_path

    name = os.environ.get("MIEN_CACHE")
    folder = Path(name).expanduser() if name else user_cache_path("mien", appauthor=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"{folder}: the cache folder cannot be made: {error.strerror}. "
            "Set MIEN_CACHE to a folder that you can write to."
        ) from None
    return folder


def cached(repo: str, filename: str) -> Path | None:
    """Return the file if it is on this machine. The network is never touched."""
    files = (folder / filename for folder in _copies(repo))
    return next((file for file in files if file.is_file()), None)


def all_cached(repo: str, pattern: str) -> list[Path]:
    """Return the files of a repository that are on this machine and match a glob pattern."""
    return [file for folder in _copies(repo) for file in folder.glob(pattern) if file.is_file()]


def _copies(repo: str) -> Iterator[Path]:
    """Yield each folder that may hold files of the repository, the user's own first."""
    if own := own_folder():
        yield own / repo
        yield own / repo.rpartition("/")[2]
        yield from _snapshots(own, repo)
    from huggingface_hub import constants

    yield from _snapshots(Path(constants.HF_HUB_CACHE), repo)


def _snapshots(hub: Path, repo: str) -> list[Path]:
    # The hub's own look-up sees only the newest revision, so fetching one voice after the
    # repository has moved on would hide all the others.
    return sorted((hub / f"models--{repo.replace('/', '--')}" / "snapshots").glob("*"))


def fetch(repo: str, filename: str) -> Path:
    """Return the file, downloading it if it is not on this machine. Raises `SetupError`."""
    if path := cached(repo, filename):
        return path
    try:
        with _quiet_hub():
            return _download(repo, filename)
    except Exception as error:  # The hub's HTTP library, and so its errors, differ by version.
        raise _explained(error, repo, filename) from error


def _download(repo: str, filename: str) -> Path:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils.tqdm import tqdm

    # One plain request comes first, since the download itself retries for minutes.
    timeout: Any = (_CONNECT_SECONDS, min(constants.HF_HUB_ETAG_TIMEOUT, _ANSWER_SECONDS))
    size = get_hf_file_metadata(hf_hub_url(repo, filename), timeout=timeout).size
    with progress(f"Downloading {filename.rpartition('/')[2]}", size) as advance:

        class Relay(tqdm):
            def __init__(self, *args: object, **options: object) -> None:
                super().__init__(disable=True)  # type: ignore[no-untyped-call,unused-ignore]

            def update(self, n: float | None = 1) -> None:
                advance(n or 0)

        return Path(hf_hub_download(repo, filename, tqdm_class=Relay))


@contextmanager
def _quiet_hub() -> Iterator[None]:
    """Hold back the hub's advice about tokens and retries."""
    from huggingface_hub.utils import logging as hub_logging

    logger = hub_logging.get_logger()
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        logger.setLevel(level)


def _explained(error: Exception, repo: str, filename: str) -> SetupError:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403, 404):
        cause, fix = f"Hugging Face does not offer it (HTTP {status})", "Check the name"
    elif status:
        cause, fix = f"Hugging Face answered HTTP {status}", "Try again later"
    elif type(error).__name__ == "OfflineModeIsEnabled":
        cause, fix = "offline mode is on", "Unset HF_HUB_OFFLINE"
    elif isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError):
        cause, fix = f"it cannot be saved ({error.strerror})", "Set HF_HOME to a folder with room"
    else:
        cause, fix = "Hugging Face cannot be reached", "Connect to the internet once"
    kind = NoSuchModelError if status in (401, 403, 404) else SetupError
    return kind(
        f"{filename.rpartition('/')[2]} cannot be downloaded from {repo}: {cause}. {fix}, or set "
        f"MIEN_MODELS to a folder that holds {repo}/{filename}."
    )
