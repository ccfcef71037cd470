"""Keeps the window updating while the user drags its border or title bar on Windows.

Windows runs a modal loop during the drag, which blocks SDL. An SDL event watch would also be
called, but from any thread and with a lock held, so it can deadlock with the GIL. A window
procedure runs only on the window's own thread.
"""

import ctypes
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame

# WM_ENTERSIZEMOVE, WM_EXITSIZEMOVE, WM_ENTERMENULOOP and WM_EXITMENULOOP.
_IS_MODAL_BY_MESSAGE = {0x0231: True, 0x0232: False, 0x0211: True, 0x0212: False}
_WM_WINDOWPOSCHANGED, _WM_TIMER = 0x0047, 0x0113


@contextmanager
def run_during_border_drag(window: pygame.Window, on_tick: Callable[[], None]) -> Iterator[None]:
    """Within the context, call `on_tick` on each resize and SDL timer message during a drag."""
    if sys.platform == "win32" and pygame.display.get_driver() == "windows":
        c_word, comctl32, is_modal = ctypes.c_ssize_t, ctypes.WinDLL("comctl32"), False
        comctl32.DefSubclassProc.restype = c_word
        comctl32.DefSubclassProc.argtypes = argument_types = (c_word, ctypes.c_uint, c_word, c_word)

        def handle_message(handle: int, message: int, wparam: int, lparam: int, *_: int) -> int:
            nonlocal is_modal
            result: int = comctl32.DefSubclassProc(handle, message, wparam, lparam)
            is_modal = _IS_MODAL_BY_MESSAGE.get(message, is_modal)
            if is_modal and message in (_WM_WINDOWPOSCHANGED, _WM_TIMER):
                on_tick()
            return result

        callback = ctypes.WINFUNCTYPE(c_word, *argument_types, c_word, c_word)(handle_message)
        comctl32.SetWindowSubclass(c_word(window.handle), callback, c_word(0), c_word(0))
        try:
            yield
        finally:
            comctl32.RemoveWindowSubclass(c_word(window.handle), callback, c_word(0))
    else:
        yield
