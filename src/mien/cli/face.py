"""`mien face`: draw a still face from an expression, Action Units and skin effects."""

from argparse import Namespace
from dataclasses import replace

from mien import export
from mien.cli.console import announce


def run(arguments: Namespace) -> int:
    for output in arguments.outputs:
        export.check_output(output, (".png",))

    from mien.actor import portrait
    from mien.avatar.cast import DEFAULT_ACTOR

    actor = DEFAULT_ACTOR if arguments.actor is None else arguments.actor
    units, skin = dict(arguments.au), dict(arguments.skin)
    still = portrait(actor, units, arguments.expression, arguments.dictionary, skin)
    for output in arguments.outputs:
        export.save_picture(replace(still, size=arguments.size or still.size), output)
        announce(output)
    return 0
