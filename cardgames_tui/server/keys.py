"""The host's key, and the keys that it admits."""

import os
from pathlib import Path

import asyncssh

from cardgames_tui.rules.refusal import Refusal


def host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            draft = path.with_suffix(".new")
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise Refusal("host_key", path=path, cause=error) from None


def admitted_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.import_authorized_keys(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise Refusal("file", path=path, cause=getattr(error, "strerror", error)) from None
