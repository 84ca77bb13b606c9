"""`mien face`: draw a still face from an expression, Action Units and skin effects."""

from argparse import Namespace
from dataclasses import replace

from mien import export
from mien.cli.console import announce
from mien.cli.delivery import picture_options, refuse_overwriting


def run(arguments: Namespace) -> int:
    for output in arguments.outputs:
        export.check_output(output, (".png",))
    refuse_overwriting(arguments, [arguments.dictionary])
    fields = picture_options(arguments)

    from mien.actor import portrait
    from mien.avatar.cast import DEFAULT_ACTOR

    actor = DEFAULT_ACTOR if arguments.actor is None else arguments.actor
    units, skin = dict(arguments.au), dict(arguments.skin)
    still = portrait(actor, units, arguments.expression, arguments.dictionary, skin)
    for output in arguments.outputs:
        export.save_picture(replace(still, **fields), output)
        announce(output)
    return 0
