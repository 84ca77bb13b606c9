import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of public test files, which is not part of the project."""
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    folder = Path(os.environ.get("MIEN_TEST_DATA", default))
    if not folder.is_dir():
        pytest.skip(f"the public test files are not at {folder}; set MIEN_TEST_DATA")
    return folder
