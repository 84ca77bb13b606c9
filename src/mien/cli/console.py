"""How a command's warnings, errors and interruptions reach the terminal."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from mien.errors import MienError, MienWarning
from mien.progress import show_progress

BAD_INPUT = 2
OUR_FAULT = 1
INTERRUPTED = 130


def run_guarded(command: Callable[[], int]) -> int:
    """Return the command's exit status, having told the user of whatever stopped it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    show_progress()
    try:
        with _plain_warnings(), _stopping_cleanly():
            status = command()
        sys.stdout.flush()
    except MienError as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("Stopped. No unfinished file was kept.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        _discard_stdout()
        return 0
    except Exception:
        import traceback

        traceback.print_exc()
        print("error: this is a fault in Mien. Please report the lines above.", file=sys.stderr)
        return OUR_FAULT
    finally:
        show_progress(False)
    return status


def announce(output: str) -> None:
    """Print a finished file's name. A reader that has gone away does not stop the other files."""
    try:
        print(output, flush=True)
    except BrokenPipeError:
        _discard_stdout()


def _discard_stdout() -> None:
    """The reader, such as `head`, has what it wanted. Python must not try it again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Print each of our warnings once, as a line, whatever filters the environment has set."""
    seen: set[str] = set()
    usual = warnings.showwarning

    def show(
        message: Warning | str,
        category: type[Warning],
        filename: str,
        lineno: int,
        file: TextIO | None = None,
        line: str | None = None,
    ) -> None:
        text = " ".join(str(message).split())
        if not issubclass(category, MienWarning):
            usual(message, category, filename, lineno, file, line)
        elif text not in seen:
            seen.add(text)
            # Where a progress bar may be showing, tqdm moves it out of the way.
            bars = sys.modules.get("tqdm")
            (bars.tqdm.write if bars else print)(f"warning: {text}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.simplefilter("always", MienWarning)
        warnings.showwarning = show
        yield


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Treat `kill` and a closed terminal as Ctrl-C, so that unfinished files are removed."""
    on_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    taken = [n for n in numbers if on_main and signal.getsignal(n) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
