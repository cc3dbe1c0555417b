"""No module imports itself by way of others, even for types or inside a function."""

from graphlib import CycleError, TopologicalSorter

import grimp


def find_circle(package):
    """import-linter's own contract for circles overlooks one that runs through an `__init__`."""
    graph = grimp.build_graph(package, cache_dir=None)
    order = TopologicalSorter()
    for importer in sorted(graph.modules):
        for imported in sorted(graph.find_modules_directly_imported_by(importer)):
            order.add(imported, importer)
    try:
        order.prepare()
    except CycleError as error:
        return " imports ".join(error.args[1])
    return None


def test_the_package_has_no_import_circle():
    assert find_circle("cardgames_tui") is None


def test_a_circle_is_found_through_packages_functions_and_types(tmp_path, monkeypatch):
    sources = {
        "__init__": "import circular.lazy",
        "lazy": "def load():\n    import circular.typed",
        "typed": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import circular",
    }
    (tmp_path / "circular").mkdir()
    for name, source in sources.items():
        (tmp_path / "circular" / f"{name}.py").write_text(source, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert "circular.lazy imports circular.typed" in find_circle("circular")
