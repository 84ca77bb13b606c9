"""Nets as a Graphviz graph."""

from mien.nets.graph import Net, Node, Time, Transition

_SHAPES = {
    "normal": "ellipse",
    "call": "diamond",
    "pal": "trapezium",
    "join": "invtrapezium",
    "indy": "invtriangle",
    "kldp": "invhouse",
    "monitor": "hexagon",
    "exit": "doubleoctagon",
    "halt": "octagon",
}


def to_dot(*nets: Net) -> str:
    """Return one DOT graph with a cluster for each net. A net's first node is drawn bold."""
    lines = ["digraph nets {"]
    for number, net in enumerate(nets):
        ids = {node: f"n{number}_{at}" for at, node in enumerate(net.nodes.values())}
        lines += [f"  subgraph cluster_{number} {{", f"    label={_quoted(net.name)};"]
        for at, (node, name) in enumerate(ids.items()):
            style = "" if at else ", style=bold"
            lines.append(f"    {name} [label={_title(node)}, shape={_SHAPES[node.kind]}{style}];")
        lines += [
            f"    {name} -> {ids[way.target]} [label={_quoted(way.label or _conditions(way))}];"
            for node, name in ids.items()
            for way in node.transitions
        ]
        lines.append("  }")
    return "\n".join([*lines, "}", ""])


def _title(node: Node) -> str:
    watched = "" if node.on is None else f" on {_named(node.on)}"
    return _quoted(node.name if node.kind == "normal" else f"{node.name}\n({node.kind}{watched})")


def _conditions(way: Transition) -> str:
    def seconds(time: Time) -> str:
        return _named(time) if callable(time) else f"{time:g} s"

    parts = [
        way.on is not None and f"on {_named(way.on)}",
        way.when is not None and f"when {_named(way.when)}",
        way.after is not None and f"after {seconds(way.after)}",
        way.at is not None and f"at {seconds(way.at)}",
        way.weight is not None and f"weight {way.weight:g}",
    ]
    return ", ".join(part for part in parts if part)


def _named(thing: object) -> str:
    if not callable(thing):
        return str(thing)
    return getattr(thing, "__name__", "…").replace("<lambda>", "…").strip("_")


def _quoted(text: object) -> str:
    escaped = str(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in escaped.splitlines())
    return '"' + "\\n".join(lines) + '"'
