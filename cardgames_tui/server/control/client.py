"""Asking a running server."""

import json
import os
from pathlib import Path
from typing import Any

from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.server.control import sockets


def ask(folder: Path, port: int | None, *request: str) -> Any:
    """The answer of the server on that SSH port, or with None of the folder's only server."""
    if not sockets.are_supported():
        raise Refusal("control_unsupported")
    try:
        reply = _exchange(sockets.path_for(folder, port or _only_port(folder)), request)
    except (TimeoutError, ConnectionError, ValueError):
        raise Refusal("control_silent") from None
    except OSError as error:
        raise Refusal("control_unreachable", path=folder, cause=error.strerror or error) from None
    if "refusal" in reply:
        raise Refusal(reply["refusal"], **reply["details"])
    return reply["answer"]


def _only_port(folder: Path) -> int:
    if folder.exists():
        os.scandir(folder).close()  # another user's folder is an error, and not an empty one
    live = [p for p in sockets.ports_in(folder) if sockets.is_live(sockets.path_for(folder, p))]
    if not live:
        raise Refusal("no_server", path=folder)
    if len(live) > 1:
        raise Refusal("several_servers", ports=", ".join(map(str, live)))
    return live[0]


def _exchange(path: Path, request: tuple[str, ...]) -> Any:
    link = sockets.connect(path)
    if link is None:
        raise Refusal("no_server", path=path)
    with link, link.makefile("rb") as replies:
        link.sendall(json.dumps(request).encode() + b"\n")
        return json.loads(replies.readline())
