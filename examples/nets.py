"""Zhao and Badler's figure 5 as a PaT-Net: walk, and then speak while gesturing and pointing."""

from pathlib import Path

from mien.nets import Clock, Net, to_dot

net = Net("guide")


def doing(name):
    return net.normal(
        name,
        pre=lambda step: print(f"{step.now:4.1f} s  {name} begins"),
        post=lambda step: print(f"{step.now:4.1f} s  {name} ends"),
    )


walk, both, together = doing("Walk"), net.pal("both"), net.join("together")
walk.to(both, after=2.0)
both.to(doing("Speak")).to(together, after=2.5)
pause = both.to(doing("Gesture")).to(net.normal("Normal"), after=1.0)
pause.to(doing("PointAt"), after=0.5).to(together, after=1.5)
together.to(net.exit())

clock, tick = Clock([net]), 0
while clock.nets:
    clock.tick(tick / 10)
    tick += 1

Path("guide.dot").write_text(to_dot(net), encoding="utf-8")
