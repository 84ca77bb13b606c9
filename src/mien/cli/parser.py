"""The commands and their options. Each command names the module of this package that runs it."""

import argparse
from collections.abc import Sequence
from typing import Any, NoReturn

from mien.cli import values
from mien.errors import InputError, suggest

_EXAMPLES = """\
examples:
  mien say "Maybe we both need a moment." -o hello.mp4
  mien say "[anger] I have been *waiting* for hours." -o angry.mp4
  mien say --audio talk.wav --script talk.txt -o talk.glb -o talk.json
  mien say --scene room "[point door] That is the way out." -o door.mp4
  mien render talk.json --actor theo --shot face -o talk.mp4
  mien say --script lesson.txt --background slide.png --place right:0.6 -o lesson.mp4
  mien face --expression happiness:0.8 -o smile.png

`mien COMMAND --help` lists a command's options."""

_OUTPUTS = """\
outputs, by extension:
  .mp4  video                      .json      the take, for `mien render`
  .glb  the animated actor         .png       a contact sheet with a timeline
  .csv  a Live Link Face take      .srt .vtt  captions
  .wav  the voice                  .mov .webm video that can be transparent"""


class _Parser(argparse.ArgumentParser):
    """Reports a mistake as one message, like all other bad input."""

    def __init__(self, **options: Any) -> None:
        form = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=form, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.removesuffix('.')}. See `{self.prog} --help`.")


class _Command(_Parser):
    """Knows its own options, so it can name the nearest to one that it does not know."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        arguments, extra = super().parse_known_args(args, namespace)
        if extra and extra[0].startswith("-"):
            name = extra[0].partition("=")[0]
            near = suggest(name, self._option_string_actions)
            raise InputError(f"there is no option {name}.{near} See `{self.prog} --help`.")
        if extra:
            self.error(
                f"{extra[0]!r} was not expected. Put quotes around a text or a name that has "
                "spaces, and repeat an option for each of its values"
            )
        return arguments, extra


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: str | Sequence[Any] | object) -> None:
        from importlib.metadata import version

        print(f"mien {version('mien')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="mien",
        description="An open virtual actor: give it a line or a recording, and it performs.",
        epilog=_EXAMPLES,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", required=True, parser_class=_Command
    )

    def command(name: str, module: str, job: str, epilog: str | None = None) -> _Command:
        description = f"{job[0].upper()}{job[1:]}."
        added = commands.add_parser(name, help=job, description=description, epilog=epilog)
        added.set_defaults(module=module)
        return added

    _say(command("say", "say", "perform a text or a recording", _OUTPUTS))
    _render(command("render", "render", "make files from a saved take", _OUTPUTS))
    _face(command("face", "face", "draw a still face"))
    _feel(command("feel", "feel", "compute the emotions that a table of impulses causes"))
    _check(command("check", "check", "find the faults in a script, a scene or a file of rules"))
    _wrinkle_map(command("wrinkle-map", "wrinkle_map", "make a normal map from a photograph"))
    _list(command("list", "listing", "list the actors, voices, gestures, scenes and so on"))
    command("doctor", "doctor", "show what is installed, cached and missing, and the fix")
    return parser


def _say(parser: _Command) -> None:
    add = parser.add_argument
    add("text", nargs="?", type=values.text, metavar="TEXT", help="the line, or a transcript")
    add("--script", metavar="FILE", help="read the text from a file")
    add("--audio", metavar="FILE", help="a recording to perform; without text it is transcribed")
    add("--timings", metavar="FILE", help="a TextGrid that times the recording")
    _outputs(parser)
    _actor(parser)
    add("--voice", metavar="NAME", help="one of `mien list voices`, or a Piper voice or file")
    add(
        "--emotion",
        action="append",
        type=values.named,
        metavar="NAME[:AMOUNT]",
        help="an emotion that holds for the whole take, such as anger:0.7; repeat it to mix",
    )
    add("--scene", metavar="NAME|FILE", help="one of `mien list scenes`, or a scene in JSON")
    add("--gestures", metavar="FILE", help="changes and additions to the gestures, in TOML")
    add("--selection", metavar="FILE", help="changes to which words call for a gesture, in TOML")
    _temper(parser)
    _dictionary(parser)
    _skin(parser)
    add("--skin-rules", metavar="FILE", help="changes to when the skin's effects appear, in TOML")
    add("--rate", type=values.number, metavar="N", help="how fast the voice speaks (default 1)")
    add("--lexicon", metavar="FILE", help="`word = respelling` lines that mend pronunciation")
    add("--lips", metavar="FILE", help="changes to the lip shapes and constants, in TOML")
    add(
        "--liveliness",
        type=values.number,
        metavar="N",
        help="how much the actor moves; 0 leaves speech and blinks (default 1)",
    )
    add("--seed", type=values.whole, metavar="N", help="another gives another take (default 0)")
    add("--fps", type=values.number, metavar="N", help="frames a second (default 30)")
    _picture(parser, "default bust, or full in a scene", "default 1280x720")


def _render(parser: _Command) -> None:
    parser.add_argument("take", metavar="TAKE.json", help="a take from `mien say -o TAKE.json`")
    _outputs(parser)
    _actor(parser)
    _picture(parser, "default: the take's", "default: the take's")


def _face(parser: _Command) -> None:
    _outputs(parser, "OUT.png", "the picture to write")
    _actor(parser)
    _size(parser, "default 1280x720")
    _setting(parser)
    parser.add_argument(
        "--expression",
        type=values.named,
        metavar="NAME[:AMOUNT]",
        help="one of `mien list expressions`, from 0 to 1",
    )
    _dictionary(parser)
    _skin(parser)
    parser.add_argument(
        "--au",
        action="append",
        default=[],
        type=values.action_unit,
        metavar="N[:AMOUNT]",
        help="a FACS Action Unit, such as 12 or AU12:0.5, from 0 to 1; repeat it for more",
    )


def _feel(parser: _Command) -> None:
    add = parser.add_argument
    add("impulses", metavar="IMPULSES.csv", help="rows of time,emotion,intensity")
    _outputs(parser, job="a .json of curves or a .png plot; repeat it for more")
    _temper(parser)
    add(
        "--model",
        metavar="FILE.xml",
        help="an emotion model of your own, in place of a personality",
    )
    add("--fps", type=values.number, metavar="N", help="values a second (default 30)")


def _check(parser: _Command) -> None:
    parser.add_argument("path", metavar="PATH", help="the file; its kind is told from its content")
    parser.add_argument("--scene", metavar="NAME|FILE", help="check a script's sites in this scene")
    parser.add_argument("--gestures", metavar="FILE", help="a file of your own gestures")
    _dictionary(parser)


def _wrinkle_map(parser: _Command) -> None:
    add = parser.add_argument
    add("photo", metavar="PHOTO", help="a photograph of wrinkled skin")
    _outputs(parser, "OUT.png", "the normal map to write")
    add("--crop", metavar="LEFT,TOP,WIDTH,HEIGHT", help="the wrinkles' place in it, in pixels")
    add("--blur", type=values.number, metavar="N", help="how much grain to smooth away (default 1)")
    add("--depth", type=values.number, metavar="N", help="how deep the creases are (default 1)")


def _skin(parser: _Command) -> None:
    parser.add_argument(
        "--skin",
        action="append",
        default=[],
        type=values.named,
        metavar="EFFECT[:AMOUNT]",
        help="wrinkles, veins, blush, pallor, sweat or tears, set outright; repeat it for more",
    )


def _temper(parser: _Command) -> None:
    add = parser.add_argument
    add("--mood", metavar="NAME", help="negative, neutral or positive (default: the personality's)")
    add("--personality", metavar="NAME|FILE", help="one of `mien list personalities`, or a model")


def _dictionary(parser: _Command) -> None:
    parser.add_argument(
        "--dictionary", metavar="FILE", help="changes to the facial signals, in XML"
    )


def _list(parser: _Command) -> None:
    kinds = ("actors", "voices", "gestures", "expressions", "scenes", "personalities")
    parser.add_argument("what", type=str.lower, choices=kinds)
    parser.add_argument("--json", action="store_true", help='print [{"name": ...}, ...]')


def _outputs(
    parser: _Command, name: str = "OUT", job: str = "a file to write; repeat it for more"
) -> None:
    parser.add_argument(
        "-o", "--output", dest="outputs", action="append", required=True, metavar=name, help=job
    )


def _actor(parser: _Command) -> None:
    parser.add_argument("--actor", metavar="NAME", help="one of `mien list actors`")


def _size(parser: _Command, default: str) -> None:
    parser.add_argument("--size", type=values.size, metavar="WxH", help=f"in pixels ({default})")


def _setting(parser: _Command) -> None:
    add = parser.add_argument
    add(
        "--background",
        metavar="COLOUR|IMAGE",
        help="such as white, '#00b140' or office.jpg; or transparent, or studio",
    )
    add("--place", metavar="SIDE[:SCALE]", help="left, centre or right, such as right:0.6")
    add("--masks", metavar="FILE.xml", help="your own masks for blush and pallor")
    add(
        "--wrinkle-map",
        dest="wrinkle_maps",
        action="append",
        default=[],
        type=values.pattern_file,
        metavar="PATTERN=FILE.png",
        help="your own normal map for a pattern, such as anger=frown.png; repeat it for more",
    )


def _picture(parser: _Command, default_shot: str, default_size: str) -> None:
    add = parser.add_argument
    add("--shot", type=str.lower, metavar="NAME", help=f"face, bust or full ({default_shot})")
    _size(parser, default_size)
    _setting(parser)
    add("--range", type=values.span, metavar="START:END", help="write only these seconds")
