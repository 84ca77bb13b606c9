"""`mien feel`: compute the emotions that a table of impulses causes."""

import json
from argparse import Namespace
from pathlib import Path

from mien import export
from mien.cli.console import announce
from mien.cli.delivery import same_file
from mien.emotion import Feelings, Impulse
from mien.emotion.course import Course, play
from mien.emotion.personalities import DEFAULT
from mien.emotion.table import read_impulses
from mien.errors import InputError
from mien.files import existing, writing


def run(arguments: Namespace) -> int:
    if arguments.model is not None and arguments.personality is not None:
        raise InputError(
            "--model and --personality each choose the whole model. Give one of them; a file can "
            'build on a personality with <DERModel extends="NAME">.'
        )
    model = arguments.personality
    if arguments.model is not None:
        model = existing(arguments.model, "emotion model")
    outputs = {
        output: export.check_output(output, (".json", ".png")) for output in arguments.outputs
    }
    for output in outputs:
        if any(same_file(output, str(source)) for source in (arguments.impulses, model) if source):
            raise InputError(
                f"{output}: this is also an input of the command, and would be overwritten. "
                "Give the output another name."
            )
    feelings = Feelings(model, arguments.mood)
    impulses = read_impulses(arguments.impulses, feelings.known)
    course = play(feelings, impulses, arguments.fps)
    mood = f", in a {arguments.mood.strip().lower()} mood" if arguments.mood else ""
    for output, extension in outputs.items():
        with writing(output) as scratch:
            if extension == ".json":
                _write_json(course, scratch)
            else:
                titles = Path(arguments.impulses).name, f"{Path(model or DEFAULT).name}{mood}"
                _write_plot(course, impulses, titles, scratch)
        announce(output)
    return 0


def _write_json(course: Course, path: Path) -> None:
    activations = [
        {
            "time": a.time,
            "name": a.name,
            "intensity": round(a.intensity, 5),
            "behaviour": a.behaviour,
        }
        for a in course.activations
        if a is not None
    ]
    head = {"format": "mien-feelings", "version": 1, "fps": course.fps, "activations": activations}
    with path.open("w", encoding="utf-8", newline="\n") as file:
        # A curve at a time, so that a long table is never all in memory as text.
        file.write(f'{json.dumps(head).removesuffix("}")},\n"curves": {{')
        for count, (key, curve) in enumerate(course.curves.items()):
            values = json.dumps(curve.round(5).tolist(), separators=(",", ":"))
            file.write(f"{',' if count else ''}\n{json.dumps(key)}: {values}")
        file.write("\n}}\n")


def _write_plot(
    course: Course, impulses: list[tuple[float, Impulse]], titles: tuple[str, str], path: Path
) -> None:
    from mien.export.feelings_plot import Mark, draw_feelings

    marks = [
        Mark(time, impulse.name, impulse.intensity, activation is not None)
        for (time, impulse), activation in zip(impulses, course.activations, strict=True)
    ]
    draw_feelings(course.curves, course.fps, marks, *titles).save(path, "PNG")
