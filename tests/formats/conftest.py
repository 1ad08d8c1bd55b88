import shutil

import pytest

from tests.cli_runner import run


@pytest.fixture(params=["ledger", "export"])
def opened(request):
    """The matches in the test module's STORED folder, from its ledger or from its export."""
    stored = request.module.STORED
    if request.param == "ledger":
        shutil.copyfile(stored / "ledger.db", "matchledger.db")
    else:
        run("import", stored / "export.jsonl")
