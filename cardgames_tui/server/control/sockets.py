"""The socket files: one for each running server, named after its SSH port."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

LONGEST_PATH_BYTES = 103  # macOS's limit for a socket's address; Linux allows four more
ANSWER_SECONDS = 10


def are_supported() -> bool:
    return hasattr(socket, "AF_UNIX")


def path_for(folder: Path, port: int) -> Path:
    return folder / f"host-{port}.sock"


def ports_in(folder: Path) -> list[int]:
    """Those that have a file. A server that was killed leaves its file behind."""
    ports = (path.stem.removeprefix("host-") for path in folder.glob("host-*.sock"))
    return sorted(int(port) for port in ports if port.isdecimal())


@contextmanager
def _address(path: Path) -> Iterator[str]:
    """A path that is too long for a socket's address is reached through a link to its folder."""
    if len(os.fsencode(path)) <= LONGEST_PATH_BYTES:
        yield str(path)
        return
    with TemporaryDirectory() as temporary:
        link = Path(temporary) / "d"
        link.symlink_to(path.parent.absolute())
        yield str(link / path.name)


def connect(path: Path) -> socket.socket | None:
    """None if no server is behind it."""
    with socket.socket(socket.AF_UNIX) as link, _address(path) as address:
        link.settimeout(ANSWER_SECONDS)
        try:
            link.connect(address)
        except (ConnectionRefusedError, FileNotFoundError):
            return None
        return link.dup()


def is_live(path: Path) -> bool:
    if link := connect(path):
        link.close()
    return link is not None


def remove_stale(folder: Path) -> None:
    for port in ports_in(folder):
        with suppress(OSError):  # another user's, which is theirs to remove
            if not is_live(path := path_for(folder, port)):
                path.unlink()


def bind(path: Path) -> socket.socket:
    """A listening socket that only this user can connect to."""
    with socket.socket(socket.AF_UNIX) as listening, _address(path) as address:
        listening.bind(address)
        path.chmod(0o600)  # nobody can connect before `listen`
        listening.listen()
        return listening.dup()
