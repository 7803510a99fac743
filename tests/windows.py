"""What a person, or another program, does on Windows."""

import ctypes
import subprocess
import sys
from ctypes import c_void_p

_WM_CLOSE = 0x10
_CF_UNICODETEXT = 13
_GMEM_MOVEABLE = 2
_DIALOG_CLASS = "#32770"
_MESSAGE_ID = 0xFFFF  # of the text in a message box
_CTRL_C = """
import ctypes, sys
kernel32 = ctypes.windll.kernel32
kernel32.FreeConsole()
assert kernel32.AttachConsole(int(sys.argv[1]))
kernel32.SetConsoleCtrlHandler(None, True)  # it is not meant for this process
assert kernel32.GenerateConsoleCtrlEvent(0, 0)
"""


def close_window(window_class=None):
    """As its close button does."""
    user32 = ctypes.windll.user32
    if window := user32.FindWindowW(window_class, "Glowlife"):
        user32.PostMessageW(window, _WM_CLOSE, 0, 0)


def close_message_box():
    close_window(_DIALOG_CLASS)


def message_box_text():
    """Empty until Glowlife shows one."""
    user32, text = ctypes.windll.user32, ctypes.create_unicode_buffer(4096)
    if (box := user32.FindWindowW(_DIALOG_CLASS, "Glowlife")) and user32.IsWindowVisible(box):
        user32.GetDlgItemTextW(box, _MESSAGE_ID, text, len(text))
    return text.value


def press_ctrl_c(process):
    """In the console of a process that has one of its own."""
    subprocess.run([sys.executable, "-c", _CTRL_C, str(process.pid)], check=True, capture_output=True)


def copy(data, kind):
    """Put UTF-8 text or a PNG on the clipboard. With no data, only empty it."""
    user32, kernel32 = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
    kernel32.GlobalAlloc.restype = kernel32.GlobalLock.restype = c_void_p
    if kind == "image/png":
        number = user32.RegisterClipboardFormatW("PNG")
    else:
        number = _CF_UNICODETEXT
        data = data and f"{data.decode()}\0".encode("utf-16-le")
    if not user32.OpenClipboard(None):  # someone is reading it
        return False
    user32.EmptyClipboard()
    if data:
        memory = c_void_p(kernel32.GlobalAlloc(_GMEM_MOVEABLE, len(data)))
        ctypes.memmove(kernel32.GlobalLock(memory), data, len(data))
        kernel32.GlobalUnlock(memory)
        user32.SetClipboardData(number, memory)
    user32.CloseClipboard()
    return True
