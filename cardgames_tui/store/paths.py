"""Where files live."""

import os
from pathlib import Path

APP_NAME = "cardgames"


def _folder(platform_folder: str) -> Path:
    if home := os.environ.get("CARDGAMES_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return Path(getattr(platformdirs, platform_folder)(APP_NAME, appauthor=False))


def data_folder() -> Path:
    return _folder("user_data_dir")


def settings_file() -> Path:
    return _folder("user_config_dir") / "settings.toml"
