import subprocess
import sys
from collections import Counter

import pytest

from mien import InputError
from mien.nets import Clock, Net, to_dot


def run(clock, seconds, start=0):
    for tick in range(round(start * 10), round(seconds * 10) + 1):
        clock.tick(tick / 10)


def noting(log, name):
    return lambda step: log.append((name, step.now))


def test_an_action_repeats_until_it_is_done_between_its_pre_and_post_actions():
    net, log = Net("n"), []

    def action(step):
        log.append(("act", step.now))
        return step.now >= 0.2

    net.normal("work", action, pre=noting(log, "pre"), post=noting(log, "post")).to(net.halt())
    clock = Clock([net])
    run(clock, 1)
    assert log == [("pre", 0), ("act", 0), ("act", 0.1), ("act", 0.2), ("post", 0.2)]
    assert not clock.nets


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("join", [("slow", 2), ("on", 2)]),
        ("indy", [("on", 1), ("slow", 2)]),
        ("kldp", [("on", 1)]),
    ],
)
def test_the_three_ways_in_which_branches_meet(kind, expected):
    net, log = Net("n"), []
    fork, meet = net.pal("fork"), getattr(net, kind)("meet")
    fork.to(net.normal("quick")).to(meet, after=1)
    fork.to(net.normal("slow", post=noting(log, "slow"))).to(meet, after=2)
    meet.to(net.normal("on", noting(log, "on")))
    clock = Clock([net])
    run(clock, 0.5)
    assert clock.active("n") == ["quick", "slow"]
    run(clock, 3, 0.6)
    assert log == expected


def test_a_join_waits_for_inner_forks_and_for_branches_that_halt():
    net, log = Net("n"), []
    outer, inner, met, all_met = (
        net.pal("outer"),
        net.pal("inner"),
        net.indy("met"),
        net.join("all"),
    )
    outer.to(inner)
    outer.to(all_met)
    inner.to(net.normal("a")).to(met, after=1).to(all_met)
    inner.to(net.normal("b")).to(net.halt(), after=2)
    all_met.to(net.normal("on", noting(log, "on")))
    run(Clock([net]), 3)
    assert log == [("on", 2)]


@pytest.mark.parametrize(
    ("end", "times"), [("halt", [0.3, 0.4, 0.5, 0.6]), ("exit", [0.3, 0.4, 0.5])]
)
def test_a_monitor_outlives_a_halt_but_not_an_exit(end, times):
    net, log = Net("n"), []
    fork = net.pal("fork")
    fork.to(net.monitor("watch", lambda step: log.append(step.now), when=lambda s: s.now > 0.25))
    fork.to(net.normal("wait")).to(getattr(net, end)(), at=0.45)
    run(Clock([net]), 0.6)
    assert log == times


def test_a_call_goes_where_its_function_says():
    net, log = Net("n"), []
    choose = net.call("choose", lambda step: "b" if step.now > 0.15 else None)
    for name in "ab":
        choose.to(net.normal(name, noting(log, name)))
    run(Clock([net]), 1)
    assert log == [("b", 0.2)]


def test_conditions_choose_and_weights_draw_by_the_seed():
    def draws(seed):
        net, log = Net("n"), []
        toss = net.normal("toss")
        toss.to(net.exit(), when=lambda _: len(log) == 600)
        for name, weight in (("a", 3), ("b", 1)):
            toss.to(net.normal(name, lambda _, n=name: log.append(n)), weight=weight).to(toss)
        run(Clock([net], seed), 70)
        return log

    assert draws(1) == draws(1) != draws(2)
    assert Counter(draws(1))["a"] / 600 == pytest.approx(0.75, abs=0.05)


def test_messages_pass_between_nets_and_wait_until_they_are_wanted():
    asker, worker, log = Net("asker"), Net("worker"), []
    ask = asker.normal("ask", lambda step: [step.send("worker", n) for n in (1, 2)])
    ask.to(asker.normal("thank", noting(log, "thanks")), on="done").to(asker.exit())
    idle, work = worker.normal("idle"), worker.normal("work", lambda s: log.append(s.message))
    idle.to(work, on=int).to(worker.normal("tell", lambda s: s.send("asker", "done")), after=1)
    worker["tell"].to(idle)
    clock = Clock([asker, worker])
    run(clock, 3)
    assert log == [1, ("thanks", 1), 2]
    assert clock.nets == (worker,)


def test_a_monitor_starts_a_branch_for_each_message_and_sleepers_are_not_asked():
    net, log, asked = Net("n"), [], []

    def due(step):
        asked.append(step.message)
        return step.message

    wait = net.monitor("listen", on=float).to(net.normal("wait"))
    wait.to(net.normal("ring", lambda step: log.append(step.now)), at=due)
    clock = Clock([net])
    for time in (9.0, 4.0):
        clock.send("n", time)
    run(clock, 10)
    assert log == [4, 9]
    assert len(asked) == 4


def test_loops_that_never_wait_leave_the_clock_running():
    plain, called, log = Net("plain"), Net("called"), []
    again = plain.normal("again", lambda step: log.append(step.now))
    again.to(again)
    spin = called.call("spin", lambda _: "spin")
    spin.to(spin)
    run(Clock([plain, called]), 0.2)
    assert log == [0, 0.1, 0.2]


def test_all_nets_go_on_after_an_error_in_an_action():
    bad, good, log = Net("bad"), Net("good"), []
    bad.normal("fail", lambda _: 1 / 0).to(bad.normal("next", noting(log, "bad")))
    good.normal("work", noting(log, "good"))
    clock = Clock([bad, good])
    with pytest.raises(ZeroDivisionError):
        clock.tick(0)
    clock.tick(1)
    assert sorted(log) == [("bad", 1), ("good", 1)]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda net: net.normal("a"), "another name"),
        (lambda net: net["a"].to(Net("other").normal("b")), "same net"),
        (lambda net: net.halt().to(net["a"]), "is an end"),
        (lambda net: net.pal("p").to(net["a"], after=1), "no condition"),
        (lambda net: net["a"].to(net["a"], weight=-1), "above 0"),
        (lambda net: net.normal("b", "text"), "Give a function"),
        (lambda net: net.monitor("m"), "either"),
        (lambda net: Clock([net]).send("nett", 1), "Did you mean 'net'"),
        (lambda net: Clock([net]).send("net", 1), "No node"),
        (lambda net: Clock([net]).tick(-1), "cannot go"),
        (lambda _: Clock([Net("empty")]), "no nodes"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    net = Net("net")
    net.normal("a")
    with pytest.raises(InputError, match=message):
        mistake(net)


def test_dot_shows_kinds_and_conditions_and_escapes_text():
    net = Net('say "hi"\\')
    net.normal("a\n]; x -> y").to(net.kldp("<b>&"), on=int, after=1.5, weight=2)
    dot = to_dot(net)
    assert r'label="say \"hi\"\\";' in dot
    assert r'label="a\n]; x -> y"' in dot
    assert r'label="<b>&amp;\n(kldp)"' in dot
    assert 'n0_0 -> n0_1 [label="on int, after 1.5 s, weight 2"]' in dot


def test_the_library_imports_nothing_heavy():
    code = "import sys, mien.nets; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
