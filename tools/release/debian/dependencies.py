"""The Debian packages that the bundle needs at run time."""

import re
import subprocess
from pathlib import Path

RECOMMENDED_PACKAGES = (
    *("fonts-noto-cjk", "fontconfig"),  # For Japanese and Chinese.
    "zenity | kdialog",  # For the file dialogs.
    "libpulse0",  # Without it, SDL plays through ALSA.
    *("libdecor-0-0", "libegl1", "libgles2"),  # For Wayland without Xwayland.
)
# SDL opens these with dlopen, so no ELF header names them.
_DLOPENED_PACKAGES = (
    *("libx11-6", "libxcursor1", "libxext6", "libxfixes3", "libxi6", "libxrandr2", "libxss1"),
    *("libwayland-client0", "libwayland-cursor0", "libwayland-egl1", "libxkbcommon0"),
    *("libasound2", "libdbus-1-3"),
)
_GLIBC_SONAME_PATTERN = re.compile(r"(ld-linux.*|lib(c|dl|m|pthread|rt|util))\.so\.\d+")
_PACKAGES_BY_SONAME = {"libgcc_s.so.1": "libgcc-s1", "libstdc++.so.6": "libstdc++6"}


def list_dependencies(bundle_directory: Path) -> list[str]:
    """Return the entries of Depends. Raise `LookupError` for a library of no known package.

    dpkg-shlibdeps is not used, because it raises the glibc version to 2.34, where libpthread's
    symbols moved to libc, although the bundle's references to them need no such version.
    """
    paths = [path for path in bundle_directory.rglob("*") if path.is_file()]
    elf_paths = [path for path in paths if path.read_bytes().startswith(b"\x7fELF")]
    headers = subprocess.check_output(["objdump", "--private-headers", *elf_paths], text=True)
    glibc_minor_version = max(map(int, re.findall(r"\bGLIBC_2\.(\d+)", headers)))
    sonames = set(re.findall(r"NEEDED +(\S+)", headers)) - {path.name for path in elf_paths}
    sonames = {soname for soname in sonames if not _GLIBC_SONAME_PATTERN.fullmatch(soname)}
    if unknown_sonames := sonames - _PACKAGES_BY_SONAME.keys():
        raise LookupError(f"_PACKAGES_BY_SONAME lacks {sorted(unknown_sonames)}")
    linked_packages = sorted(_PACKAGES_BY_SONAME[soname] for soname in sonames)
    return [f"libc6 (>= 2.{glibc_minor_version})", *linked_packages, *_DLOPENED_PACKAGES]
