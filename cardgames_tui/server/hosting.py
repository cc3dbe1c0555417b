"""`cardgames serve`: opening the server, what its host is told, and closing it."""

import asyncio
import logging
import pkgutil
import signal
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from cardgames_tui import ui
from cardgames_tui.bots import arena
from cardgames_tui.controller import bot_runner
from cardgames_tui.controller.lobby import Lobby
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.server.limits import Limits
from cardgames_tui.server.server import Server
from cardgames_tui.server.ssh.keys import AdmittedKeys, admitted_keys, host_key
from cardgames_tui.server.ssh.listener import SshListener, listen
from cardgames_tui.store import paths
from cardgames_tui.store.store import Store
from cardgames_tui.text import Words

MOST_SEARCHES = 2  # one running and one waiting; past that the network answers alone
MOST_POSITIONS = 200_000  # for one endgame, so that a visitor's own can't hold up the others' long


Echo = Callable[[str], object]  # prints a message for the host


async def warm_up(bots: bot_runner.BotRunner) -> None:
    """Load now what would otherwise be loaded while visitors wait."""
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        import_module(module.name)
    await bots.quick.do(arena.rehearse)


def _warn(words: Words, fault: Refusal) -> None:
    print(f"cardgames: {words.refusal(fault)}", file=sys.stderr, flush=True)


def _ending_signals() -> list[signal.Signals]:
    endings = [signal.SIGTERM, signal.SIGINT]
    # nohup starts its command with SIGHUP ignored, and a handler would undo that.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        endings.append(signal.SIGHUP)
    return endings


def _banner(words: Words, host: str, listener: SshListener) -> str:
    lines = [
        words("serve.listening", address=f"{host}:{listener.port}"),
        f"\n    ssh -p {listener.port} {listener.public_name}\n",
    ]
    if listener.is_loopback:
        lines.append(words("serve.loopback"))
    lines += [words("serve.fingerprint", fingerprint=listener.fingerprint), words("serve.stop")]
    return "\n".join(lines)


async def serve(
    server: Server, host: str, port: int, admitted: AdmittedKeys | None, echo: Echo
) -> None:
    key = host_key(paths.data_folder() / "ssh_host_key", partial(_warn, server.words))
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for ending in _ending_signals():
        signal.signal(ending, lambda *_: loop.call_soon_threadsafe(stopped.set))
    await warm_up(server.lobby.bots)
    listener = await listen(server, host, port, key, admitted)
    await server.lobby.restore_shared()
    echo(_banner(server.words, host, listener))
    background = [
        loop.create_task(server.collector.run()),
        loop.create_task(_report_store_trouble(server, echo)),
    ]
    await stopped.wait()
    listener.close()
    for task in background:
        task.cancel()
    await server.close()


async def _report_store_trouble(server: Server, echo: Echo) -> None:
    """Visitors are told only that saving has failed. The host is told why."""
    told = ""
    while True:
        trouble = server.lobby.store.trouble
        text = server.words.refusal(trouble) if trouble else ""
        if text and text != told:
            echo(text)
        told = text
        await asyncio.sleep(1)


def run(
    host: str,
    port: int,
    authorized_keys: Path | None,
    limits: Limits,
    words: Words,
    echo: Echo,
) -> None:
    admitted = admitted_keys(authorized_keys, partial(_warn, words)) if authorized_keys else None
    logging.basicConfig(level=logging.ERROR, format="%(asctime)s %(message)s")
    sys.setswitchinterval(bot_runner.SWITCH_SECONDS)
    bots = bot_runner.BotRunner(
        bot_runner.search_process, bot_runner.in_process, MOST_SEARCHES, MOST_POSITIONS
    )
    lobby = Lobby(Store(paths.data_folder()), bots)
    asyncio.run(serve(Server(lobby, limits, words), host, port, admitted, echo))
