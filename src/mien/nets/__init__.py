"""Parallel Transition Networks (PaT-Nets): state machines that run side by side on one clock.

    net = Net("lamp")
    off, on = net.normal("off"), net.normal("on", lambda step: print("on at", step.now))
    off.to(on, on="switch").to(off, after=60)
    clock = Clock([net])
    clock.send("lamp", "switch")
    clock.tick(0.0)

A `Net` is a graph of `Node`s, and holds no state of its own. A `Clock` runs nets; each place at
which one is active is a `Step`, which is what actions and conditions are given.
"""

from mien.nets.clock import Clock
from mien.nets.dot import to_dot
from mien.nets.graph import Net, Node, Step

__all__ = ["Clock", "Net", "Node", "Step", "to_dot"]
