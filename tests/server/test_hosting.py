"""Starting the server, and what its host is told."""

import re
import signal

import asyncssh
import pytest

from cardgames_tui.server.limits import Limits
from cardgames_tui.server.server import Server
from cardgames_tui.server.ssh import keys
from cardgames_tui.server.ssh.listener import listen
from cardgames_tui.text import Words
from tests.support.rooms import until
from tests.support.terminals import CARDGAMES, Terminal, run


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519").convert_to_public()


def line(key, style="openssh"):
    return key.export_public_key(style).decode()


def test_unusable_lines_are_named_and_the_others_still_admit(tmp_path):
    ann, bob, putty, authority = (new_key() for _ in range(4))
    (tmp_path / "keys").write_text(
        f"\ufeff# friends\r\n\n {line(ann)}cert-authority {line(authority)}"
        f'{line(putty, "rfc4716")}from="127.0.0.1" {line(bob)}{line(ann)[:40]}',
        "utf-8",
    )
    warnings = []
    admitted = keys.admitted_keys(tmp_path / "keys", warnings.append)
    assert [warning.details["lines"] for warning in warnings] == ["4, 5, 6, 7, 9"]
    for key in (ann, bob, putty, authority):
        known = admitted.validate(key, "127.0.0.1", "127.0.0.1") is not None
        assert known == (key in (ann, bob))


@pytest.mark.parametrize(
    "text", ["", "# nobody yet\n", f"cert-authority {line(new_key())}"], ids=len
)
def test_a_file_that_admits_nobody_stops_the_server_starting(tmp_path, text):
    (tmp_path / "keys").write_text(text)
    status, _, error = run("serve", "--port", "0", "--authorized-keys", tmp_path / "keys")
    assert status == 1
    assert "no usable key" in error


def test_a_host_key_that_others_can_read_is_reported(tmp_path):
    warnings = []
    made = keys.host_key(tmp_path / "key", warnings.append)
    assert not warnings
    (tmp_path / "key").chmod(0o644)
    assert keys.host_key(tmp_path / "key", warnings.append) == made
    assert f"chmod 600 {tmp_path}/key" in Words().refusal(*warnings)


async def test_a_visitor_has_two_minutes_to_check_the_fingerprint(lobby, tmp_path):
    server = Server(lobby, Limits(), Words())
    listener = await listen(server, "127.0.0.1", 0, keys.host_key(tmp_path / "key", print), None)
    listener.close()
    assert server.limits.login_seconds == 120
    assert not listener.acceptor._options.login_timeout  # asyncssh's own gives no reason


def test_a_hang_up_stops_the_server():
    with Terminal(CARDGAMES, "serve", "--port", "0") as server:
        server.wait_for("Ctrl+C")
        server.process.send_signal(signal.SIGHUP)
        assert server.ended() == 0


async def test_under_nohup_the_server_outlives_its_terminal(tmp_path):
    (log := tmp_path / "nohup.out").touch()
    with Terminal("nohup", CARDGAMES, "serve", "--port", "0", cwd=tmp_path) as server:
        port = (await until(lambda: re.search(r"ssh -p (\d+)", log.read_text())))[1]
        server.hang_up()
        server.process.send_signal(signal.SIGHUP)
        assert await asyncssh.get_server_host_key("127.0.0.1", int(port), config=None)
        server.process.terminate()
        assert server.process.wait(20) == 0
