"""The eSpeak NG library (GPL), through ctypes.

Its state is global, and its synthesiser carries phase and noise over from one call to the next.
So `synthesise` runs this file as a short-lived program, which gives the same samples every time;
for that reason it imports only the standard library.
"""

import ctypes
import json
import os
import re
import subprocess
import sys
from typing import Any, NamedTuple

_SYNCHRONOUS = 2
_PHONE_EVENTS_IN_IPA_AND_NO_EXIT = 0x8003
_PHONES_IN_BRACKETS = 0x100
_UTF8, _IPA, _RATE, _PHONE_EVENT, _BY_CHARACTER = 1, 2, 1, 7, 1


class Speech(NamedTuple):
    pcm: bytes
    """Mono, 16-bit, in this machine's byte order."""
    rate: int
    events: list[tuple[str, int]]
    """Each phone's IPA, or "" for a silence, and its first sample."""


class _Event(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_int),
        ("identifier", ctypes.c_uint),
        ("text_position", ctypes.c_int),
        ("length", ctypes.c_int),
        ("milliseconds", ctypes.c_int),
        ("sample", ctypes.c_int),
        ("user_data", ctypes.c_void_p),
        ("name", ctypes.c_char * 8),
    )


_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(_Event))


class _Voice(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("languages", ctypes.c_char_p),
        ("identifier", ctypes.c_char_p),
    )


class Library:
    """One loaded library. It is not thread-safe. Raises `OSError` where it cannot start."""

    def __init__(self, file: str, data: str) -> None:
        self.paths = (file, data)
        self._c = ctypes.CDLL(file)
        self._c.espeak_TextToPhonemes.restype = ctypes.c_char_p
        self._c.espeak_ListVoices.restype = ctypes.POINTER(ctypes.POINTER(_Voice))
        path = data.encode("mbcs", "replace") if sys.platform == "win32" else os.fsencode(data)
        self._rate = self._c.espeak_Initialize(
            _SYNCHRONOUS, 0, path, _PHONE_EVENTS_IN_IPA_AND_NO_EXIT
        )
        if self._rate <= 0:
            raise OSError(f"its data in {data} cannot be read")

    def languages(self) -> dict[str, str]:
        """Return the voice to select for each language tag, such as "gmw/en" for "en-gb"."""
        found: dict[str, str] = {}
        for voice in self._c.espeak_ListVoices(None):
            if not voice:
                break
            name = voice.contents.identifier.decode()
            found.setdefault(voice.contents.languages[1:].decode().lower(), name)
            found.setdefault(re.split(r"[/\\]", name)[-1].lower(), name)
        return found

    def select(self, voice: str) -> None:
        if self._c.espeak_SetVoiceByName(voice.encode()):
            raise OSError(f"its voice {voice} cannot be loaded")

    def ipa(self, text: str) -> str:
        buffer = ctypes.create_string_buffer(text.encode(errors="replace"))
        cursor = ctypes.c_void_p(ctypes.addressof(buffer))
        clauses = []
        while cursor.value:
            clauses.append(self._c.espeak_TextToPhonemes(ctypes.byref(cursor), _UTF8, _IPA) or b"")
        return re.sub(r"\([^)]*\)", "", b" ".join(clauses).decode(errors="ignore"))

    def speak(self, text: str, words_a_minute: int) -> Speech:
        blocks: list[bytes] = []
        events: list[tuple[str, int]] = []

        def collect(samples: int | None, count: int, listed: Any) -> int:
            if samples:
                blocks.append(ctypes.string_at(samples, 2 * count))
            for event in listed:
                if not event.type:
                    break
                if event.type == _PHONE_EVENT:
                    name = re.sub(r"\(.*", "", event.name.decode(errors="ignore"))
                    events.append((name, event.milliseconds * self._rate // 1000))
            return 0

        callback = _Callback(collect)
        self._c.espeak_SetSynthCallback(callback)
        self._c.espeak_SetParameter(_RATE, words_a_minute, 0)
        self._c.espeak_ng_SetRandSeed(ctypes.c_long(1))
        data = text.encode(errors="replace")
        size = ctypes.c_size_t(len(data) + 1)
        self._c.espeak_Synth(
            data, size, 0, _BY_CHARACTER, 0, _UTF8 | _PHONES_IN_BRACKETS, None, None
        )
        return Speech(b"".join(blocks), self._rate, events)


def synthesise(library: Library, voice: str, text: str, words_a_minute: int) -> Speech:
    """Return the text as a fresh copy of the library speaks it."""
    done = subprocess.run(
        [sys.executable, "-I", "-S", __file__],
        input=json.dumps([library.paths, voice, text, words_a_minute]).encode(),
        capture_output=True,
        check=False,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    if done.returncode:
        raise OSError(f"it stopped with status {done.returncode}")
    pcm, rate, events = json.loads(done.stdout.splitlines()[-1])
    return Speech(bytes.fromhex(pcm), rate, [(name, at) for name, at in events])


def _serve() -> None:
    paths, voice, text, words_a_minute = json.load(sys.stdin)
    library = Library(*paths)
    library.select(voice)
    speech = library.speak(text, words_a_minute)
    print("\n" + json.dumps([speech.pcm.hex(), speech.rate, speech.events]))


if __name__ == "__main__":
    _serve()
