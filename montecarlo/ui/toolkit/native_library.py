"""Access through ctypes to the libraries that pygame has loaded."""

import ctypes
import sys
from types import ModuleType


def get_loaded_library(name: str, extension: ModuleType) -> ctypes.CDLL:
    """Return the copy of library `name` that the pygame module `extension` has loaded."""
    if sys.platform == "win32":  # A bundle may contain two copies of a library.
        get_module_handle = ctypes.WinDLL("kernel32").GetModuleHandleW
        get_module_handle.restype = ctypes.c_void_p
        return ctypes.CDLL(f"{name}.dll", handle=get_module_handle(f"{name}.dll"))
    return ctypes.CDLL(extension.__file__)  # Symbol lookup includes its dependencies.
