"""Programs written against release 0.1 still find every public name where it was."""

import inspect
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from cardgames_tui import moved

LINES = (Path(__file__).parent / "data" / "released-names.txt").read_text("utf-8").splitlines()
RELEASED = {module: names for module, *names in map(str.split, LINES[1:])}


def takes(function, released):
    """The released parameters come first and in their order, and any later ones are optional."""
    now = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    kept, added = now[: len(released)], now[len(released) :]
    required = [
        p for p in added if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]
    return [p.name for p in kept] == released and not required


def is_kept(module, entry):
    path, called, parameters = entry.removesuffix(")").partition("(")
    found = module
    for name in path.split("."):
        if not hasattr(found, name):
            return False
        found = getattr(found, name)
    return not called or takes(found, parameters.replace(",", " ").split())


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_module_keeps_its_names_and_parameters(name):
    module = import_module(f"cardgames_tui.{name}")
    assert [entry for entry in RELEASED[name] if not is_kept(module, entry)] == []


def test_an_old_name_is_the_same_object_as_the_new_one():
    for old, new in moved.MODULES.items():
        assert import_module(old) is import_module(new)
        assert import_module(old).__spec__.name == new
    for name, renamed in moved.NAMES.items():
        names = vars(import_module(name))
        assert all(names[old] is resolve_name(new) for old, new in renamed.items())
