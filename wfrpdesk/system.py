"""Finds the Linux libraries that Qt needs, before Qt aborts for the lack of one. Standard library only."""

import ctypes
import os
import sys

# Library: the Debian package that holds it.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(*, x11: bool) -> list[str]:
    if not sys.platform.startswith("linux"):
        return []
    wanted = ALWAYS | X11 if x11 else ALWAYS
    return [package for library, package in wanted.items() if not _loads(library)]


def why_qt_cannot_start(*, window: bool) -> str:
    """What to tell the user, or nothing if all is well."""
    if not sys.platform.startswith("linux"):
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    x11 = window and (platform.startswith("xcb") if platform else not os.environ.get("WAYLAND_DISPLAY"))
    if missing := missing_packages(x11=x11):
        return f"Qt needs more system libraries. On Debian or Ubuntu, run: sudo apt install {' '.join(missing)}"
    if x11 and not os.environ.get("DISPLAY"):
        return "There is no display to open a window on. The commands in --help work without one."
    return ""
