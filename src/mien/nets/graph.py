"""What a net is made of: nodes of nine kinds, and the transitions between them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from mien.errors import InputError, suggest


class Step(Protocol):
    """A place at which a net is active, as its actions and conditions see it."""

    message: Any
    """The last message that was taken on the way here."""
    entered: float
    """When the node was entered."""

    @property
    def now(self) -> float: ...

    def send(self, net: str, message: object) -> None: ...


Action = Callable[[Step], object]
Time = float | Callable[[Step], float]

_PLAIN = ("call", "pal", "monitor")
"""The kinds that decide for themselves which of their transitions are taken."""


@dataclass(frozen=True, slots=True)
class Transition:
    target: "Node"
    when: Action | None = None
    on: object = None
    after: Time | None = None
    at: Time | None = None
    weight: float | None = None
    label: str = ""


@dataclass(eq=False, repr=False)
class Node:
    net: "Net"
    kind: str
    name: str
    action: Action | None = None
    pre: Action | None = None
    post: Action | None = None
    when: Action | None = None
    on: object = None
    """With `when`, what sets a monitor off."""
    transitions: list[Transition] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"{self.kind} node {self.name!r} of the net {self.net.name!r}"

    def to(
        self,
        target: "Node",
        *,
        when: Action | None = None,
        on: object = None,
        after: Time | None = None,
        at: Time | None = None,
        weight: float | None = None,
        label: str = "",
    ) -> "Node":
        """Add a transition and return its target, so that calls can be chained.

        It is open once all that it is given holds: `when(step)` is true; a message has come that
        is `on`, or of that class; the node was entered `after` seconds ago; the clock is `at` a
        time. The first open transition is taken, or if that has a `weight`, one is drawn from
        the open ones that have.
        """
        if not isinstance(target, Node) or target.net is not self.net:
            raise InputError(f"The {self} cannot lead to {target!r}. Give a node of the same net.")
        if self.kind in ("exit", "halt"):
            raise InputError(f"The {self} is an end, so no transition can leave it.")
        if self.kind in _PLAIN and any(x is not None for x in (when, on, after, at, weight)):
            raise InputError(
                f"A transition from the {self} takes no condition. Put a normal node after it."
            )
        if weight is not None and not (isinstance(weight, int | float) and 0 < weight < math.inf):
            raise InputError(f"The weight from the {self} cannot be {weight!r}. Give one above 0.")
        _check_functions(self, when)
        self.transitions.append(Transition(target, when, on, after, at, weight, label))
        return target


class Net:
    """It starts at its first node. `pre` runs as a node is entered, and `post` as it is left."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.nodes: dict[str, Node] = {}

    def __repr__(self) -> str:
        return f"<Net {self.name!r} of {len(self.nodes)} nodes>"

    def __getitem__(self, name: str) -> Node:
        if name not in self.nodes:
            raise InputError(
                f"The net {self.name!r} has no node {name!r}.{suggest(str(name), self.nodes)}"
            )
        return self.nodes[name]

    def normal(
        self,
        name: str,
        action: Action | None = None,
        *,
        pre: Action | None = None,
        post: Action | None = None,
    ) -> Node:
        """Run `action`, and again on each tick while it returns False. Then take a transition."""
        return self._add(Node(self, "normal", name, action, pre, post))

    def call(
        self, name: str, choose: Action, *, pre: Action | None = None, post: Action | None = None
    ) -> Node:
        """Go to the node that `choose` returns or names. After None, ask again on the next tick."""
        return self._add(Node(self, "call", name, choose, pre, post))

    def pal(self, name: str, *, pre: Action | None = None, post: Action | None = None) -> Node:
        """Take all transitions, as branches that run in parallel."""
        return self._add(Node(self, "pal", name, None, pre, post))

    def join(self, name: str, *, pre: Action | None = None, post: Action | None = None) -> Node:
        """Go on when all branches of the last PAL node have arrived or ended."""
        return self._add(Node(self, "join", name, None, pre, post))

    def indy(self, name: str, *, pre: Action | None = None, post: Action | None = None) -> Node:
        """Go on when the first branch arrives. The others run on, and end here."""
        return self._add(Node(self, "indy", name, None, pre, post))

    def kldp(self, name: str, *, pre: Action | None = None, post: Action | None = None) -> Node:
        """Go on when the first branch arrives, and kill the others."""
        return self._add(Node(self, "kldp", name, None, pre, post))

    def monitor(
        self,
        name: str,
        action: Action | None = None,
        *,
        when: Action | None = None,
        on: object = None,
    ) -> Node:
        """Stay active. On each tick `when` is true, or for each message `on`, run `action` and
        start a branch along each transition."""
        if (when is None) == (on is None):
            raise InputError(f"The monitor {name!r} needs either when= or on=.")
        return self._add(Node(self, "monitor", name, action, when=when, on=on))

    def exit(self, name: str = "exit", *, pre: Action | None = None) -> Node:
        """End the whole net, and take it off the clock."""
        return self._add(Node(self, "exit", name, pre=pre))

    def halt(self, name: str = "halt", *, pre: Action | None = None) -> Node:
        """End this branch."""
        return self._add(Node(self, "halt", name, pre=pre))

    def _add(self, node: Node) -> Node:
        if node.name in self.nodes:
            raise InputError(f"The net {self.name!r} has a node {node.name!r}. Give another name.")
        _check_functions(node, node.action, node.pre, node.post, node.when)
        self.nodes[node.name] = node
        return node


def _check_functions(node: Node, *functions: object) -> None:
    for function in functions:
        if function is not None and not callable(function):
            raise InputError(f"The {node} was given {function!r}. Give a function of one step.")
