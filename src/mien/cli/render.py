"""`mien render`: make files from a saved take."""

from argparse import Namespace
from dataclasses import replace

from mien import export
from mien.cli.delivery import Delivery
from mien.errors import InputError


def run(arguments: Namespace) -> int:
    from mien.avatar.cast import member

    delivery = Delivery(arguments, [arguments.take])
    actor = None if arguments.actor is None else member(arguments.actor).name
    take = export.load(arguments.take)
    try:
        actor = actor or member(take.actor).name
    except InputError as error:
        raise InputError(f"{arguments.take}: {error} Choose one with --actor.") from None
    delivery.write(replace(take, actor=actor))
    return 0
