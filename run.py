"""Run Mien from this folder, doing all the set-up that is missing first.

    python run.py say "Maybe we both need a moment." -o hello.mp4     (or any other mien command)
    python run.py test [PYTEST ARGUMENTS]

It makes .venv beside this file and installs Mien there. It needs only the standard library, and
starts on older Pythons too, so that it can look for one that Mien supports.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")

VERSIONS = ("3.13", "3.12", "3.11")
OPENGL_PACKAGES = ("libegl1", "libgl1", "libegl-mesa0", "libgl1-mesa-dri")
VALIDATOR = ("gltf-validator", "2.0.0-dev.3.10")


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def call(*command: object) -> bool:
    """Run a set-up step. What it prints goes to stderr, so that stdout holds only results."""
    try:
        return subprocess.call([str(word) for word in command], stdout=sys.stderr) == 0
    except OSError as error:
        tell(f"{command[0]}: {error.strerror}")
        return False


def answer(*command: object) -> str:
    """Return what a command prints, or "" if it fails."""
    try:
        result = subprocess.run([str(word) for word in command], capture_output=True)
    except OSError:
        return ""
    return result.stdout.decode(errors="replace").strip() if result.returncode == 0 else ""


def version_of(*python: object) -> str:
    return answer(*python, "-c", "import sys; print('%d.%d' % sys.version_info[:2])")


def supported_python() -> tuple[str, ...]:
    """Return the command of this Python if Mien supports it, or else of another that it does."""
    named = [("py", f"-{v}") if os.name == "nt" else (f"python{v}",) for v in VERSIONS]
    for python in [(sys.executable,), *named]:
        if version_of(*python) in VERSIONS:
            return python
    sys.exit(
        f"error: Mien needs Python {VERSIONS[-1]} to {VERSIONS[0]}, and this is "
        f"{sys.version.split()[0]}. Install one from python.org, and run this command again."
    )


def apt_install(packages: list[str], reason: str) -> bool:
    """Install Debian packages as root, or with sudo if the user agrees; else say how to."""
    if not shutil.which("apt-get"):
        return False
    prefix = ["env", "DEBIAN_FRONTEND=noninteractive"]
    line = f"sudo apt-get install {' '.join(packages)}"
    if os.geteuid() != 0:
        if not (shutil.which("sudo") and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
            tell(f"{reason} Install it with: {line}")
            return False
        tell(f"{reason} Run `{line}` now? [y/N]")
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            return False
        prefix.insert(0, "sudo")
    tell(f"Installing {' '.join(packages)} ...")
    call(*prefix, "apt-get", "update", "-qq")
    return call(*prefix, "apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)


def make_venv() -> None:
    """Make .venv, or mend one that is half made or whose Python has gone."""
    if version_of(PYTHON) not in VERSIONS:
        python = supported_python()
        tell(f"Making {VENV} ...")
        again = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []
        if not call(*python, "-m", "venv", "--without-pip", *again, VENV):
            sys.exit(f"error: {VENV} cannot be made. Copy Mien to a folder that you can write to.")
    if answer(PYTHON, "-m", "pip", "--version") or answer(PYTHON, "-m", "ensurepip"):
        return
    # Debian and Ubuntu ship the part of Python that installs pip as a package of its own.
    package = f"python{version_of(PYTHON)}-venv"
    if not (apt_install([package], "pip is missing.") and call(PYTHON, "-m", "ensurepip")):
        sys.exit("error: pip cannot be installed in .venv. Install Python's venv module.")


def install(for_tests: bool) -> None:
    """Install Mien into .venv, unless that was done for this pyproject.toml in this folder."""
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / "mien-installed"
    done = stamp.read_text().split() if stamp.exists() and PYTHON.exists() else []
    if state in done and (not for_tests or "dev" in done):
        return
    make_venv()
    tell("Installing Mien and its libraries. This takes a minute or two, once ...")
    quiet = ("--quiet", "--disable-pip-version-check")
    target = f"{ROOT}[dev]" if for_tests else ROOT
    if not call(PYTHON, "-m", "pip", "install", *quiet, "--prefer-binary", "--editable", target):
        sys.exit("error: the libraries could not be installed. pip gives the cause above.")
    stamp.write_text(f"{state} dev" if for_tests else state)


def install_opengl() -> None:
    """On Debian and Ubuntu, add Mesa if nothing can draw. Mien itself advises on other systems."""
    if not shutil.which("dpkg-query"):
        return
    states = answer("dpkg-query", "--show", "--showformat=${db:Status-Status}\n", *OPENGL_PACKAGES)
    if set(states.split()) == {"installed"}:
        return
    if not answer(PYTHON, "-P", "-c", "from mien.render import opengl_name; print(opengl_name())"):
        apt_install(list(OPENGL_PACKAGES), "Pictures and video need OpenGL.")


def install_validator() -> None:
    """Add the Khronos glTF validator. Without Node.js, the test that uses it is skipped."""
    name, version = VALIDATOR
    manifest = ROOT / "node_modules" / name / "package.json"
    npm = shutil.which("npm")
    if npm and not (manifest.exists() and f'"{version}"' in manifest.read_text("utf-8")):
        tell(f"Installing {name} ...")
        plain = ("--no-save", "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts")
        call(npm, "install", *plain, "--prefix", ROOT, f"{name}@{version}")


def test(arguments: list[str]) -> int:
    """Run every check, even after one has failed. With arguments, run only pytest with them."""
    checks = [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy"],
        ["lint-imports", "--no-logo"],
    ]
    failed = []
    for tool, *rest in [*([] if arguments else checks), ["pytest", *arguments]]:
        name = " ".join([tool, *rest])
        tell(f"\n== {name}")
        if subprocess.call([str(SCRIPTS / tool), *rest], cwd=ROOT) != 0:
            failed.append(name)
    if failed:
        tell(f"\nFailed: {'; '.join(failed)}")
    return 1 if failed else 0


def mien(arguments: list[str]) -> int:
    command = [str(PYTHON), "-P", "-m", "mien", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl-C reaches both processes, and Mien must be left to clear up.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if not arguments:
        print(__doc__)
        return 0
    testing = arguments[0] == "test"
    install(testing)
    if testing or any(word.lower().endswith((".mp4", ".png")) for word in arguments):
        install_opengl()
    if testing:
        install_validator()
        return test(arguments[1:])
    return mien(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
