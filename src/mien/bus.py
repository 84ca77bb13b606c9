"""The message bus: each stage of an actor passes its results on through it, by their type."""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any, TypeVar

from mien.errors import InputError

Message = TypeVar("Message")


class Bus:
    """Callbacks run in the thread that advances the actor, in the order they were added."""

    def __init__(self) -> None:
        self._stages: dict[type, list[Callable[[Any], Any]]] = defaultdict(list)
        self._listeners: dict[type, list[Callable[[Any], object]]] = defaultdict(list)
        self._checks: dict[type, Callable[[Any], object]] = {}
        self._posted: deque[object] = deque()

    def listen(
        self, kind: type[Message], listener: Callable[[Message], object]
    ) -> Callable[[], None]:
        """Call `listener` with each message of a kind; `object` hears all. Return what stops it."""
        return _added(self._listeners, kind, listener)

    def insert(
        self, kind: type[Message], stage: Callable[[Message], Message | None]
    ) -> Callable[[], None]:
        """Put `stage` in the messages' way: what it returns goes on, and None drops the message.

        Return what takes the stage out again.
        """
        return _added(self._stages, kind, stage)

    def post(self, message: object) -> None:
        """Hand the actor a message, from any thread. It is sent on the actor's next tick."""
        if type(message) not in self._checks:
            known = ", ".join(kind.__name__ for kind in self._checks)
            raise InputError(f"A {type(message).__name__} cannot be posted. Post one of: {known}.")
        self._checks[type(message)](message)
        self._posted.append(message)


class Switchboard(Bus):
    """The actor's own side of the bus."""

    def accept(self, kind: type[Message], check: Callable[[Message], object]) -> None:
        """Let messages of a kind be posted, unless `check` raises."""
        self._checks[kind] = check

    def collect(self) -> list[object]:
        return [self._posted.popleft() for _ in range(len(self._posted))]

    def send(self, message: Message) -> Message | None:
        """Return the message as the inserted stages leave it, once the listeners have heard it."""
        kind = type(message)
        for stage in self._stages.get(kind, ()):
            if (changed := stage(message)) is None:
                return None
            if not isinstance(changed, kind):
                raise InputError(
                    f"A stage for {kind.__name__} returned a {type(changed).__name__}. "
                    f"Return a {kind.__name__}, or None to drop it."
                )
            message = changed
        self.tell(message)
        return message

    def tell(self, message: object) -> None:
        """Report what has happened, which no stage can change."""
        for kind in (type(message), object):
            for listener in self._listeners.get(kind, ()):
                listener(message)


def _added(lists: dict[type, list[Any]], kind: type, callback: object) -> Callable[[], None]:
    if not isinstance(kind, type) or not callable(callback):
        raise InputError("Give a class from mien.messages, and then a function of one message.")
    # Each change makes a new list, so a callback may add or remove one while it is being called.
    lists[kind] = [*lists[kind], callback]

    def remove() -> None:
        lists[kind] = [other for other in lists[kind] if other is not callback]

    return remove
