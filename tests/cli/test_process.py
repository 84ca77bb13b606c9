"""What only a process of its own can show."""

import os
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

import run

MIEN = [sys.executable, "-m", "mien"]
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and byte arguments")


def test_help_imports_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules)\n"
        "from mien.cli import main\n"
        "try: main(['--help'])\n"
        "finally: print(*{m.split('.')[0] for m in set(sys.modules) - before}, file=sys.stderr)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stdout[:11]) == (0, "usage: mien")
    assert set(result.stderr.split()) - sys.stdlib_module_names == {"mien"}


@posix
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_ascii_console_is_survived(tmp_path, encoding):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    line = "“Café” [päuse] now.".encode(encoding)
    result = subprocess.run(
        [*MIEN, "say", line, "--voice", "espeak", "-o", "é.srt".encode()],
        cwd=tmp_path,
        env=os.environ | ascii_only,
        capture_output=True,
    )
    assert result.returncode == 0, result.stderr
    assert b"warning: " in result.stderr
    assert "“Café” now." in (tmp_path / "é.srt").read_text("utf-8")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_stopping_leaves_no_partial_file(tmp_path, name):
    command = [*MIEN, "say", "Hello. [pause 30] Bye.", "--voice", "espeak", "--size", "160x90"]
    with subprocess.Popen(
        [*command, "-o", "a.mp4"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        # A shell starts background jobs with Ctrl-C ignored, and that is inherited.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(f.stat().st_size for f in tmp_path.glob(".*.mp4")):
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
        err = process.communicate()[1]
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])
    assert b"Traceback" not in err


def test_the_launcher_and_the_package_name_the_same_pythons():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    named = [c.rpartition(" ")[2] for c in project["classifiers"] if " Python :: 3." in c]
    assert sorted(run.VERSIONS) == named


def test_the_launcher_installs_again_only_when_it_must(tmp_path, monkeypatch):
    installs = []
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", Path(sys.executable))
    monkeypatch.setattr(run, "make_venv", lambda: None)
    monkeypatch.setattr(run, "call", lambda *words: not installs.append(str(words[-1])))
    for text, for_tests in [("a", False), ("a", False), ("a", True), ("a", False), ("b", False)]:
        (tmp_path / "pyproject.toml").write_text(text)
        run.install(for_tests)
    assert installs == [str(tmp_path), f"{tmp_path}[dev]", str(tmp_path)]
