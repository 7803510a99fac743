"""Ctrl+C, held back while LLVM is at work: inside one of its callbacks it would be lost, or crash the program."""

import _thread
import signal
import threading
import traceback
from types import FrameType


def interrupt_safely() -> None:
    on_main_thread = threading.current_thread() is threading.main_thread()
    if on_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)


def interrupt(number: int, frame: FrameType | None) -> None:
    if not any(call.f_globals.get("__name__", "").startswith("llvmlite") for call, _ in traceback.walk_stack(frame)):
        raise KeyboardInterrupt
    threading.Timer(0.005, _thread.interrupt_main, [signal.Signals(number)]).start()
