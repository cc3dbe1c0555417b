"""`--help` in the user's language.

Click words the English from each command's docstring and options. The Chinese is in
`help.zh.toml`, and borrows the usage line and the examples from the English.
"""

import inspect
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from cardgames_tui.cli import common
from cardgames_tui.text import LANGUAGES
from cardgames_tui.text.layout import typeset

COLUMNS = 78
_EXAMPLES = re.compile(r"^Examples?:\n(.*)", re.MULTILINE | re.DOTALL)


def _option_line(book: Mapping[str, Any], context: click.Context, option: click.Option) -> str:
    flag = option.opts[-1].lstrip("-")
    meaning = book.get(context.command.name or "", {}).get(flag) or book["option"][flag]
    if isinstance(option.type, click.Choice):
        meaning += book["choices"].format("、".join(option.type.choices))
        written = f"{option.opts[-1]} {flag.upper()}"
    else:
        written, _ = option.get_help_record(context) or ("", "")
    if option.show_default:
        meaning += book["default"].format(option.default)
    return f"{written.replace('INTEGER RANGE', 'N').replace('FLOAT RANGE', 'N')}\t{meaning}"


def _indented(text: str) -> str:
    return "\n".join(f"  {line.term}{line.text}".rstrip() for line in typeset(text, COLUMNS))


def chinese_help(context: click.Context) -> str:
    book = tomllib.loads(Path(__file__).with_name("help.zh.toml").read_text("utf-8"))
    command, about = context.command, book["command"]
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    parts = [book["usage"] + usage, _indented(about[command.name])]
    if examples := _EXAMPLES.search(inspect.cleandoc(command.help or "")):
        parts.append(f"{book['examples']}\n{examples[1]}")
    options = [param for param in command.params if isinstance(param, click.Option)]
    lines = [_option_line(book, context, option) for option in options]
    parts.append(book["options"] + "\n" + _indented("\n".join(lines)))
    if isinstance(command, click.Group):
        lines = [f"{name}\t{about[name].splitlines()[0]}" for name in sorted(command.commands)]
        parts.append(book["commands"] + "\n" + _indented("\n".join(lines)))
    return "\n\n".join(parts)


class _HelpOption(click.Option):
    """Stands in for Click's own, which would answer before a later --lang had been read."""

    def handle_parse_result(
        self, ctx: click.Context, opts: Mapping[str, Any], args: list[str]
    ) -> tuple[Any, list[str]]:
        if not opts.get("help") or ctx.resilient_parsing:
            return super().handle_parse_result(ctx, opts, args)
        asked = str(opts.get("language")).lower()
        language = asked if asked in LANGUAGES else common.words().language
        click.echo(chinese_help(ctx) if language == "zh" else ctx.get_help())
        raise click.exceptions.Exit


def add_help(command: click.Command) -> None:
    """To the command, and to all those under it."""
    command.add_help_option = False
    command.params.append(
        _HelpOption(
            ["-h", "--help"],
            is_flag=True,
            is_eager=True,
            expose_value=False,
            help="Show this message and exit.",
        )
    )
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            add_help(subcommand)
