"""The page, and the scripts and styles that it loads. All are read once, at the start."""

import gzip
import hashlib
import html
from importlib.resources import files
from pathlib import Path
from string import Template

from aiohttp import web

from cardgames_tui.text import Words

OWN = Path(__file__).parent / "static"
CONTENT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
PAGE_WORDS = ("title", "turn", "connecting", "reconnecting", "again", "no_script", "type_here")


class StaticFile:
    """A file that browsers may keep for as long as it is unchanged."""

    def __init__(self, name: str, content: bytes) -> None:
        self._content_type = CONTENT_TYPES[Path(name).suffix]
        self._content, self._compressed = content, gzip.compress(content)
        self._tag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'

    def response(self, request: web.BaseRequest) -> web.Response:
        headers = {"ETag": self._tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == self._tag:
            return web.Response(status=304, headers=headers)
        body = self._content
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self._compressed, "gzip"
        return web.Response(
            body=body, headers=headers, content_type=self._content_type, charset="utf-8"
        )


class Files:
    """Our own files, and the build of xterm.js in the textual-serve package."""

    def __init__(self) -> None:
        packaged = files("textual_serve") / "static"
        sources = [path for path in OWN.iterdir() if path.suffix in CONTENT_TYPES]
        self.static = {
            f"/static/{source.name}": StaticFile(source.name, source.read_bytes())
            for source in (*sources, packaged / "js/textual.js", packaged / "css/xterm.css")
        }
        self._page = Template((OWN / "page.html").read_text("utf-8"))

    def page(self, words: Words) -> web.Response:
        """Nothing that a visitor wrote goes into it."""
        texts = {name: html.escape(words(f"web.{name}")) for name in PAGE_WORDS}
        page = self._page.substitute(texts, language=words.language)
        return web.Response(text=page, content_type="text/html")
