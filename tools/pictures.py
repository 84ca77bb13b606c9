"""python -m tools.pictures [NAME ...]: draws the pictures in docs/pictures again."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mien import Actor, Performance
from mien.actor import portrait
from mien.names import EMOTIONS, SKIN_EFFECTS
from mien.render import Renderer

_FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"

Picture = NDArray[np.uint8]


def _frames(
    take: Performance, shot: str, size: tuple[int, int], times: list[float]
) -> list[Picture]:
    with Renderer(take.actor, size, shot) as renderer:
        return [renderer.draw(take, round(time * take.fps)) for time in times]


def _middle(take: Performance, phone: str) -> float:
    found = next(p for p in take.phones if p.phone.startswith(tuple(phone.split())))
    return (found.start + found.end) / 2


def _save(name: str, picture: Picture) -> None:
    Image.fromarray(picture).save(_FOLDER / name, quality=88, subsampling=0)


def _labelled(picture: Picture, label: str) -> Picture:
    image = Image.fromarray(picture)
    ImageDraw.Draw(image).text((8, 6), label, "white", font_size=15)
    return np.asarray(image)


def _grid(panels: list[Picture], columns: int) -> Picture:
    return np.vstack([np.hstack(panels[i : i + columns]) for i in range(0, len(panels), columns)])


def _still(actor: str, expression: str, skin: dict[str, float], width: int = 270) -> Picture:
    take = portrait(actor, {}, (expression, 1), skin=skin)
    return _frames(take, "portrait", (width, round(1.3 * width)), [0])[0]


def cast() -> None:
    faces = [
        _still("maya", "happiness", {"blush": 0.3}, 300),
        _still("theo", "anger", {}, 300),
        _still("nia", "surprise", {}, 300),
        _still("ruth", "sadness", {"tears": 0.8}, 300),
        _still("kai", "fear", {"sweat": 0.7, "pallor": 0.4}, 300),
    ]
    _save("cast.jpg", np.hstack(faces))


def emotions() -> None:
    panels = []
    for emotion in EMOTIONS[:6]:
        take = Actor(emotion={emotion: 0.9}).perform("So this is what you came here to tell me.")
        times = [word.start + 0.12 for word in take.words[-2:2:-1]]
        unblinking = [t for t in times if take.curves["AU45"][round(t * take.fps)] < 0.1]
        (face,) = _frames(take, "face", (500, 640), unblinking[:1])
        panels.append(_labelled(np.asarray(Image.fromarray(face).reduce(2)), emotion))
    _save("emotions.jpg", np.hstack(panels))


def smiles() -> None:
    panels = []
    for emotion in ("happiness", "sadness"):
        actor = Actor(emotion={emotion: 0.8}, skin={"tears": 0}, liveliness=0)
        take = actor.perform("[show happiness 1]I am fine. [pause 2][/show]")
        (face,) = _frames(take, "face", (760, 900), [take.words[-1].end + 1])
        panels.append(_labelled(np.asarray(Image.fromarray(face).reduce(2)), f"feels {emotion}"))
    _save("smiles.jpg", np.hstack(panels))


def pairs() -> None:
    shown: list[tuple[str, str, dict[str, float]]] = [
        ("ruth", "surprise", {}),
        ("maya", "sadness", {"tears": 0.9}),
        ("theo", "anger", {}),
        ("nia", "pride", {}),
        ("kai", "shame", {}),
        ("theo", "fear", {"sweat": 0.8}),
    ]
    panels = []
    for actor, expression, skin in shown:
        plain = _still(actor, expression, dict.fromkeys(SKIN_EFFECTS, 0), 320)
        panels += [_labelled(plain, expression), _still(actor, expression, skin, 320)]
    _save("pairs.jpg", _grid(panels, 4))


def tears() -> None:
    take = Actor(emotion="sadness", fps=15).perform(
        "I kept telling myself that he would call. [pause 0.8] He never did. [pause 1.5]"
    )
    with Renderer(take.actor, (640, 720), "face") as renderer:
        first, *rest = (Image.fromarray(f[..., :3]).reduce(2) for f in renderer.frames(take))
    first.save(_FOLDER / "tears.webp", save_all=True, append_images=rest, duration=67, quality=72)


def gestures() -> None:
    shown = {"wave": "maya", "shrug": "kai", "calm_down": "theo", "self": "ruth"}
    shown |= {"crossed_arms": "nia", "warning": "ruth"}
    panels = []
    for name, actor in shown.items():
        take = Actor(actor).perform(f"[gesture {name}] Well.")
        stroke = next(event.stroke for event in take.events if event.kind == "gesture")
        (figure,) = _frames(take, "full", (520, 1000), [stroke + 0.1])
        panels.append(_labelled(np.asarray(Image.fromarray(figure).reduce(2)), name))
    _save("gestures.jpg", np.hstack(panels))


def lips() -> None:
    take = Actor().perform("Me, father, who? Both.")
    times = [_middle(take, phone) for phone in ("m", "i", "f", "ɑ", "u", "θ")]
    faces = _frames(take, "face", (700, 900), times)
    _save("lips.jpg", np.hstack([face[450:690, 230:470] for face in faces]))


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (cast, lips, emotions, smiles, pairs, tears, gestures)}
    for wanted in sys.argv[1:] or jobs:
        jobs[wanted]()
