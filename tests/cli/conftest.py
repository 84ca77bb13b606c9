from typing import NamedTuple

import pytest

from mien.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def mien(capsys, tmp_path, monkeypatch):
    """Return a function that runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run
