"""Resumable, verified downloads from the Hugging Face hub.

`hf_hub_download` throws a partial file away, which is too much to lose of several gigabytes. So the
library supplies addresses, metadata and patience with a busy hub, and the bytes are copied here.
"""

import hashlib
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2
from huggingface_hub import HfFileMetadata, constants, get_hf_file_metadata, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
from huggingface_hub.utils import http_backoff, http_stream_backoff  # type: ignore[attr-defined]

from agent.models.catalogue import HubFiles

# Otherwise the library describes this machine in its headers, and makes a request of its own to do so.
constants.HF_HUB_DISABLE_TELEMETRY = True

_RETRY_PAUSES = (0.0, 1.0, 4.0)  # seconds; the count restarts whenever bytes arrive
# What the library is to try again. A hub that can't be reached is not among them: being offline is told at once.
_BUSY = (408, 429, *range(500, 600))
_DROPPED = (httpx2.ReadError, httpx2.ReadTimeout, httpx2.RemoteProtocolError)


class HubError(Exception):
    """A download failed. The message gives the cause and the fix."""


class Refused(HubError):
    """The hub is up but won't serve this file, so another source is worth trying."""


@dataclass(frozen=True)
class RemoteFile:
    name: str
    url: str
    size: int
    etag: str

    def partial(self, folder: Path) -> Path:
        """Named for the version, so that a file which has changed on the hub is never resumed."""
        return folder / f"{hashlib.sha256(self.etag.encode()).hexdigest()[:16]}-{self.name}"

    def bytes_in(self, folder: Path) -> int:
        path = self.partial(folder)
        return path.stat().st_size if path.exists() else 0


def list_files(repo: str) -> list[str]:
    url = f"{_endpoint()}/api/models/{repo}"
    with _explained(url):
        response = http_backoff(
            "GET",
            url,
            retry_on_exceptions=_DROPPED,
            retry_on_status_codes=_BUSY,
            headers=_authorisation(),
            timeout=constants.HF_HUB_ETAG_TIMEOUT,
        )
        response.raise_for_status()
    try:
        return [str(file["rfilename"]) for file in response.json()["siblings"]]
    except (ValueError, KeyError, TypeError) as error:
        raise HubError(f"{url} doesn't answer as a model hub does. Check your connection and HF_ENDPOINT.") from error


def describe(source: HubFiles) -> list[RemoteFile]:
    files = []
    for name in source.files:
        url = hf_hub_url(source.repo, name, subfolder=source.folder, endpoint=_endpoint())
        with _explained(url):
            metadata = _metadata(url)
        if not metadata.size or not metadata.etag:
            raise Refused(f"{url} doesn't answer as a model hub does. Check your connection and HF_ENDPOINT.")
        files.append(RemoteFile(Path(name).name, url, metadata.size, metadata.etag))
    return files


def download(file: RemoteFile, folder: Path, on_bytes: Callable[[int], None]) -> Path:
    """Complete `file.partial(folder)` and return it, reporting its size as it grows."""
    path = file.partial(folder)
    pauses, furthest = iter(_RETRY_PAUSES), file.bytes_in(folder)
    with _explained(file.url):
        while (before := file.bytes_in(folder)) < file.size:
            try:
                _append(file, path, before, on_bytes)
            except httpx2.TransportError:
                if file.bytes_in(folder) > furthest:
                    pauses, furthest = iter(_RETRY_PAUSES), file.bytes_in(folder)
                if (pause := next(pauses, None)) is None:
                    raise
                time.sleep(pause)
    if not _intact(file, path):
        path.unlink()
        raise HubError(f"{file.name} arrived damaged and was deleted. Try again.")
    return path


def _metadata(url: str) -> HfFileMetadata:
    try:
        return get_hf_file_metadata(url, token=_token() or False)
    except (HfHubHTTPError, *_DROPPED) as error:
        if isinstance(error, HfHubHTTPError) and error.response.status_code not in _BUSY:
            raise
    return get_hf_file_metadata(url, token=_token() or False, retry_on_errors=True)


def _append(file: RemoteFile, path: Path, start: int, on_bytes: Callable[[int], None]) -> None:
    headers = {"Accept-Encoding": "identity", **_authorisation()}
    if start:
        headers["Range"] = f"bytes={start}-"
    with http_stream_backoff(
        "GET",
        file.url,
        retry_on_exceptions=(),  # The caller resumes.
        retry_on_status_codes=_BUSY,
        headers=headers,
        timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT,
    ) as response:
        response.raise_for_status()
        # A server that ignores Range answers 200 and sends the whole file again.
        with path.open("ab" if response.status_code == 206 else "wb") as output:
            for chunk in response.iter_bytes():
                output.write(chunk)
                output.flush()  # What is counted as done must outlast our being killed.
                on_bytes(output.tell())
            if output.tell() < file.size:
                raise httpx2.ReadError("the download ended early")


def _intact(file: RemoteFile, path: Path) -> bool:
    if path.stat().st_size != file.size:
        return False
    if not re.fullmatch("[0-9a-f]{64}", file.etag):  # Only a large file's ETag is its SHA-256.
        return True
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.etag


def _authorisation() -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if (token := _token()) else {}


def _token() -> str:
    """Trimmed, as the library does when it reads the variable itself."""
    token = os.environ.get("HF_TOKEN", "").strip()
    if not (token.isascii() and token.isprintable()):  # The HTTP library's own complaint would print it.
        raise HubError("HF_TOKEN holds characters that a token can't have. Copy it again.")
    return token


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or constants.ENDPOINT).rstrip("/")


@contextmanager
def _explained(url: str) -> Iterator[None]:
    try:
        yield
    except OfflineModeIsEnabled as error:
        raise HubError("HF_HUB_OFFLINE forbids downloads. Unset it for one run.") from error
    except (HfHubHTTPError, httpx2.HTTPStatusError) as error:
        status = error.response.status_code
        if status in (401, 403, 404, 410, 451):
            raise Refused(f"{url} answered {status}. Set HF_ENDPOINT to a hub that serves it.") from error
        raise HubError(f"{url} answered {status}. Try again later.") from error
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        cause = str(error) or type(error).__name__
        raise HubError(f"no answer from {_endpoint()} ({cause}). Check your connection and try again.") from error
