import re

import click
import pytest
from click.testing import CliRunner

from cardgames_tui.cli import cardgames, common
from cardgames_tui.text.layout import width


def paths(command, path=()):
    yield path, command
    if isinstance(command, click.Group):
        for name, subcommand in command.commands.items():
            yield from paths(subcommand, (*path, name))


COMMANDS = {" ".join(path): command for path, command in paths(cardgames)}


def help_text(line, locale):
    common._chosen.clear()
    result = CliRunner().invoke(cardgames, line.split(), env={"LC_ALL": locale})
    common._chosen.clear()
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize("path", COMMANDS)
def test_every_command_and_option_has_chinese_help(path):
    text = help_text(f"{path} --help", "zh_CN.UTF-8")
    assert text.startswith(f"用法：cardgames {path}")
    for option in COMMANDS[path].params:
        if isinstance(option, click.Option):
            assert re.search(f"{option.opts[-1]} .*[\u4e00-\u9fff]", text), option
    assert max(width(line) for line in text.splitlines() if "cardgames" not in line) <= 80
    assert help_text(f"{path} -h", "C").startswith(f"Usage: cardgames {path}")


@pytest.mark.parametrize("line", ["--lang zh play -h", "play --lang ZH -h", "play -h --lang zh"])
def test_the_language_flag_counts_wherever_it_stands(line):
    assert "直接入座" in help_text(line, "C")
    english = line.replace("zh", "en").replace("ZH", "EN")
    assert "Go straight to a table" in help_text(english, "zh_CN.UTF-8")
