"""Every call that installing makes to Windows itself: the user's registry, and the shell's maker of shortcuts."""

# mypy: disable-error-code="attr-defined"
# Python has winreg and these parts of ctypes only on Windows.

import ctypes
import tempfile
import uuid
from pathlib import Path

KEY = r"Control Panel\Desktop"

_SPI_SETSCREENSAVETIMEOUT, _SPI_SETSCREENSAVEACTIVE = 15, 17
_SHELL_LINK = uuid.UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK_W = uuid.UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = uuid.UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_THIS_PROCESS = 1
# The places of methods in their interfaces' tables: IUnknown's, IShellLinkW's and IPersistFile's.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_DESCRIPTION, _SET_ARGUMENTS, _SET_ICON_LOCATION, _SET_PATH = 7, 11, 17, 20
_SET_WORKING_DIRECTORY = 9
_SAVE = 6


def read_setting(name: str) -> str | None:
    import winreg

    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, KEY) as key:
            return str(winreg.QueryValueEx(key, name)[0])
    except FileNotFoundError:
        return None


def write_setting(name: str, value: str | None) -> None:
    """None deletes it."""
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, KEY) as key:
        if value is None:
            winreg.DeleteValue(key, name)
        else:
            winreg.SetValueEx(key, name, 0, winreg.REG_SZ, value)


def apply_now(active: int | None, seconds: int | None) -> None:
    """Windows reads these two from the registry only when the user signs in."""
    for action, value in (_SPI_SETSCREENSAVETIMEOUT, seconds), (_SPI_SETSCREENSAVEACTIVE, active):
        if value is not None:
            ctypes.windll.user32.SystemParametersInfoW(action, value, None, 0)


def shortcut(program: Path, arguments: str, start_in: Path, icon: Path, description: str) -> bytes:
    """The contents of a .lnk file."""
    ole = ctypes.oledll.ole32
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    ole.CoInitialize(None)
    ole.CoCreateInstance(_SHELL_LINK, None, _IN_THIS_PROCESS, _I_SHELL_LINK_W, ctypes.byref(link))
    _call(link, _SET_PATH, str(program))
    _call(link, _SET_ARGUMENTS, arguments)
    _call(link, _SET_WORKING_DIRECTORY, str(start_in))
    _call(link, _SET_ICON_LOCATION, str(icon), 0)
    _call(link, _SET_DESCRIPTION, description)
    _call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.lnk")
        _call(file, _SAVE, str(draft), 0)
        _call(file, _RELEASE)
        _call(link, _RELEASE)
        return draft.read_bytes()


def _call(interface: ctypes.c_void_p, method: int, *arguments: object) -> None:
    """Call a method of a COM object. ctypes raises OSError if it fails."""
    prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * len(arguments))
    prototype(method, f"method {method}")(interface, *arguments)
