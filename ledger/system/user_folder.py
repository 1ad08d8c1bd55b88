"""The user's own folder, which holds their signing key and their card library."""

import os
from pathlib import Path


def home() -> Path:
    if named := os.environ.get("MATCHLEDGER_HOME"):
        return Path(named)
    from platformdirs import user_config_path

    return user_config_path("matchledger", False)
