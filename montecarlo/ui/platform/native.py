"""Direct calls to the operating system and its C library."""

import ctypes
import os
import sys
from threading import Thread

_ASFW_ANY = -1
_MADV_POPULATE_WRITE = 23


def allow_foreground_change() -> None:
    """Let another process raise its window, which Windows permits only with our consent."""
    if sys.platform == "win32":
        ctypes.windll.user32.AllowSetForegroundWindow(_ASFW_ANY)


def preload_pages(address: int, size: int) -> None:
    """On Linux, fault in `size` bytes at `address` on another thread.

    The contents do not change, so the memory may be used or even freed concurrently.
    """
    if sys.platform == "linux":
        start = ctypes.c_void_p(address - address % os.sysconf("SC_PAGE_SIZE"))
        arguments = (start, ctypes.c_size_t(size), _MADV_POPULATE_WRITE)
        Thread(target=ctypes.CDLL(None).madvise, args=arguments).start()


def release_free_memory() -> None:
    """Return free heap pages to the system, which glibc would retain. Call this when idle."""
    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(0)
