"""The address at which friends reach the server, which need not be the one it listens on."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from cardgames_tui.rules.cards import fold
from cardgames_tui.rules.refusal import Refusal

USUAL_PORTS = {"http": 80, "https": 443}


class PublicUrl(NamedTuple):
    """A scheme, a host and a port."""

    scheme: str
    host: str
    port: int | None = None  # None for whichever the server's page is on

    def origin(self, listening_port: int) -> str:
        """As a browser writes it."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = self.port or listening_port
        if port == USUAL_PORTS[self.scheme]:
            return f"{self.scheme}://{host}"
        return f"{self.scheme}://{host}:{port}"


def read_public_url(typed: str) -> PublicUrl:
    """A bare name or address stands for plain HTTP, straight to the server's own port."""
    text = fold(typed).strip()
    try:
        url = urlsplit(text if "://" in text else f"//{text}")
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise Refusal("public_url", url=typed) from None
    has_more = url.path.strip("/") or url.query or url.fragment or url.username
    if has_more or url.scheme not in ("", *USUAL_PORTS) or not re.fullmatch(r"[\w:][\w.:-]*", host):
        raise Refusal("public_url", url=typed)
    return PublicUrl(url.scheme or "http", host, port or USUAL_PORTS.get(url.scheme))
