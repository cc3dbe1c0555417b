"""Opening and closing the server."""

import asyncio
import ipaddress
import logging
import pkgutil
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

import asyncssh

from cardgames_tui import ui
from cardgames_tui.bots import arena
from cardgames_tui.controller import bot_runner
from cardgames_tui.controller.lobby import Lobby
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.server.limits import Limits
from cardgames_tui.server.server import Server
from cardgames_tui.server.ssh.connection import SshConnection
from cardgames_tui.server.ssh.keys import admitted_keys, host_key
from cardgames_tui.store import paths
from cardgames_tui.store.store import Store
from cardgames_tui.text import Words

KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 10, 3
# Not ChaCha20, which clients prefer: asyncssh takes several times as long over each packet with it.
CIPHERS = "aes*-gcm@openssh.com,aes*-ctr"
MOST_SEARCHES = 2  # one running and one waiting; past that the network answers alone


async def listen(house: Server, host: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            server_factory=lambda: SshConnection(house),
            server_host_keys=[key],
            config=None,
            gss_host=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            compression_algs=None,
            encryption_algs=CIPHERS,
            login_timeout=0,  # the door keeps the time, and says why it shuts
            keepalive_interval=KEEPALIVE_SECONDS,
            keepalive_count_max=KEEPALIVES_MISSED,
        )
    except (OSError, UnicodeError) as error:
        raise Refusal("listen", address=f"{host}:{port}", cause=error) from None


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


async def serve(house: Server, host: str, port: int, echo: Callable[[str], object]) -> None:
    words = house.words
    key = host_key(paths.data_folder() / "ssh_host_key", partial(_warn, words))
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for ending in _ending_signals():
        signal.signal(ending, lambda *_: loop.call_soon_threadsafe(stopped.set))
    await warm_up(house.lobby.bots)
    acceptor = await listen(house, host, port, key)
    await house.lobby.restore_shared()
    address = ipaddress.ip_address(acceptor.get_addresses()[0][0])
    house.public_name = socket.gethostname() if address.is_unspecified else host
    port = acceptor.get_port()
    lines = [
        words("serve.listening", address=f"{host}:{port}"),
        f"\n    ssh -p {port} {house.public_name}\n",
        *[words("serve.loopback")] * address.is_loopback,
        words("serve.fingerprint", fingerprint=key.get_fingerprint()),
        words("serve.stop"),
    ]
    echo("\n".join(lines))
    chores = [loop.create_task(house.collect_garbage()), loop.create_task(_report(house, echo))]
    await stopped.wait()
    acceptor.close()
    for chore in chores:
        chore.cancel()
    await house.close()


async def _report(house: Server, echo: Callable[[str], object]) -> None:
    """Visitors are told only that saving has failed. The host is told why."""
    told = ""
    while True:
        trouble = house.lobby.store.trouble
        if (text := house.words.refusal(trouble) if trouble else "") not in (told, ""):
            echo(text)
        told = text
        await asyncio.sleep(1)


def run(
    host: str,
    port: int,
    authorized_keys: Path | None,
    limits: Limits,
    words: Words,
    echo: Callable[[str], object],
) -> None:
    admitted = admitted_keys(authorized_keys, partial(_warn, words)) if authorized_keys else None
    logging.basicConfig(level=logging.ERROR, format="%(asctime)s %(message)s")
    sys.setswitchinterval(bot_runner.SWITCH_SECONDS)
    bots = bot_runner.BotRunner(bot_runner.search_process, bot_runner.in_process, MOST_SEARCHES)
    lobby = Lobby(Store(paths.data_folder()), bots)
    asyncio.run(serve(Server(lobby, limits, words, admitted), host, port, echo))
