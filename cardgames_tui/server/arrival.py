"""Who a visitor is, and where the words after `ssh HOST` take them."""

import hashlib
from asyncio import wrap_future
from collections.abc import Mapping
from functools import partial
from typing import Any

from cardgames_tui.rules import catalogue
from cardgames_tui.rules.cards import fold
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.store import players
from cardgames_tui.store.settings import SettingPath, Settings
from cardgames_tui.store.store import Store
from cardgames_tui.table.lobby import new_code, plain_code
from cardgames_tui.table.plan import Request
from cardgames_tui.text import language_of
from cardgames_tui.text.plain import name_from_login
from cardgames_tui.ui.app import CardRoom, Opening
from cardgames_tui.ui.profile import Profile, colour_depth

REJOIN_CODE_LENGTH = 12
LONGEST_COMMAND = 200


def _guest_key(code: str) -> str:
    return f"guest:{hashlib.sha256(code.encode()).hexdigest()[:32]}"


def read_command(command: str) -> tuple[Opening | None, str]:
    """Where to go, and a guest's rejoin code. Anything else is refused."""
    match fold(command[:LONGEST_COMMAND]).split():
        case []:
            return None, ""
        case ["rejoin", *code] if code:
            return None, plain_code("".join(code)) or "?"
        case ["join" | "watch" as verb, code]:
            return partial(CardRoom.join, code=code, watch=verb == "watch"), ""
        case [name, *rules]:
            try:
                game, named = catalogue.find(name)
            except Refusal as refusal:
                if refusal.details["near"]:
                    raise
            else:
                rules = [rule for rule in rules if rule != "--rule"]
                request = Request(game, catalogue.read_rules(game, rules, named))
                catalogue.configure(game, request.rules)
                return partial(CardRoom.play, request=request), ""
    raise Refusal("ssh_command", valid=", ".join(catalogue.GAMES))


async def profile_for(
    store: Store, key: str | None, rejoin_code: str, user: str, environment: Mapping[str, str]
) -> Profile:
    def keep(profile: Profile, path: SettingPath, value: Any) -> None:
        remember = partial(players.remember, player=profile.key, settings=profile.stored)
        store.write({profile.key: remember})

    code = rejoin_code or ("" if key else new_code(REJOIN_CODE_LENGTH))
    key = _guest_key(code) if code else key
    assert key
    stored = await wrap_future(store.read(players.settings_of, key))
    if rejoin_code and stored is None:
        raise Refusal("rejoin")
    return Profile(
        key,
        stored or Settings(),
        keep,
        locale=language_of(environment) or "en",
        depth=colour_depth(environment),
        suggested_name=name_from_login(user),
        rejoin_code="-".join(code[start : start + 4] for start in range(0, len(code), 4)),
    )
