"""Windows' lock on the foreground window. Wine has no such lock, so user32 is a mock."""

from types import SimpleNamespace
from unittest.mock import Mock, call

from montecarlo.ui.app import startup
from montecarlo.ui.platform import native


def test_second_launch_grants_the_foreground_right_before_sending_its_request(monkeypatch):
    system = Mock()
    system.instance_lock.try_acquire.return_value = False
    monkeypatch.setattr(startup, "initialize_pygame", lambda: None)
    monkeypatch.setattr(startup.pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(startup, "InstanceLock", lambda _: system.instance_lock)
    monkeypatch.setattr(native, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(native.ctypes, "windll", system, raising=False)
    assert startup.run_application(None) == 0
    system.assert_has_calls(
        [call.user32.AllowSetForegroundWindow(-1), call.instance_lock.forward_request("show")]
    )
