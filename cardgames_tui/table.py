"""The names that release 0.1 gave to what is now `controller`."""

import sys
from importlib import import_module

__path__: list[str] = []
_MOVED = {
    "chair": ("session", {"Chair": "PlayerSession"}),
    "clock": ("clock", {}),
    "company": ("members", {"Company": "TableMembers"}),
    "lobby": ("lobby", {}),
    "news": ("updates", {}),
    "plan": ("plan", {}),
    "sitting": ("state", {"Sitting": "TableState"}),
    "table": ("game_controller", {"Table": "GameController"}),
    "thinker": ("bot_runner", {"Thinker": "BotRunner"}),
}
for _old, (_new, _renamed) in _MOVED.items():
    _module = import_module(f"cardgames_tui.controller.{_new}")
    vars(_module).update({old: getattr(_module, new) for old, new in _renamed.items()})
    globals()[_old] = sys.modules[f"{__name__}.{_old}"] = _module
