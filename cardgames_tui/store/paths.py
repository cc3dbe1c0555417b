"""Where files live."""

import os
from pathlib import Path

from cardgames_tui.rules.refusal import Refusal

APP_NAME = "cardgames"


def _folder(platform_folder: str) -> Path:
    if home := os.environ.get("CARDGAMES_HOME"):
        try:
            return Path(home).expanduser()
        except RuntimeError:
            raise Refusal("home_unknown", path=home) from None
    import platformdirs

    return Path(getattr(platformdirs, platform_folder)(APP_NAME, appauthor=False))


def data_folder() -> Path:
    return _folder("user_data_dir")


def settings_file() -> Path:
    return _folder("user_config_dir") / "settings.toml"
