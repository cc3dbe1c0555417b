"""The names that release 0.1 gave to things in `rules`, `bots`, `store` and `text`.

They still import, and nothing is loaded for them until someone asks. Type checkers don't see them,
so our own code can't go on using them. The controller's old names are in `table.py`.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

# Each old module, and the module that it is now.
MODULES = {
    "cardgames_tui.bots.ten_half_chase": "cardgames_tui.bots.tenhalf_chase",
    "cardgames_tui.bots.ten_half_odds": "cardgames_tui.bots.tenhalf_odds",
    "cardgames_tui.bots.three_card_odds": "cardgames_tui.bots.threecard_odds",
}
# For each module, its old names and where they are now, as "module:name".
NAMES = {
    "cardgames_tui.bots.doudizhu": {
        "Mind": "cardgames_tui.bots.doudizhu.strategy:Strategy",
        "mind": "cardgames_tui.bots.doudizhu.strategy:strategy_for",
    },
    "cardgames_tui.bots.doudizhu.batch": {
        "tally": "cardgames_tui.bots.doudizhu.batch:tally_counts"
    },
    "cardgames_tui.rules.doudizhu.game": {"tally": "cardgames_tui.rules.doudizhu.game:tally_cards"},
}


class _MovedModuleLoader(SourceFileLoader):
    """Gives the very module that has the new name, so that there is never a second copy."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(MODULES[self.name])


class _OldNamesLoader(SourceFileLoader):
    """Loads a module as usual, and then adds its old names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        for old, new in NAMES[self.name].items():
            home, name = new.split(":")
            setattr(module, old, getattr(import_module(home), name))


class Finder:
    """An import hook that takes the modules listed above, and leaves all others to Python."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _MovedModuleLoader(name, __file__))
        if name in NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _OldNamesLoader(name, spec.origin)
            return spec
        return None


def install() -> None:
    sys.meta_path.insert(0, Finder())
