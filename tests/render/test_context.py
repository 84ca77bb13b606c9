import sys
from types import SimpleNamespace

import pytest

from mien.errors import SetupError
from mien.render.context import open_context

CPU, GPU = "llvmpipe (LLVM 15)", "NVIDIA T4"


@pytest.fixture
def devices(monkeypatch):
    """The names of the EGL devices of a made-up machine. One that is None fails to open."""
    names = []

    def create_context(device_index=0, **options):
        if device_index >= len(names) or names[device_index] is None:
            raise RuntimeError("no such device")
        return SimpleNamespace(info={"GL_RENDERER": names[device_index]}, release=lambda: None)

    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setitem(sys.modules, "moderngl", SimpleNamespace(create_context=create_context))
    return names


@pytest.mark.parametrize(
    ("listed", "chosen"),
    [([GPU, CPU], GPU), ([CPU, None, GPU], GPU), ([None, CPU], CPU), ([CPU], CPU)],
)
def test_a_gpu_is_chosen_wherever_it_is_listed(devices, listed, chosen):
    devices += listed
    assert open_context().info["GL_RENDERER"] == chosen


def test_no_device_gets_the_install_line(devices):
    with pytest.raises(SetupError, match="apt-get install libegl1"):
        open_context()
