"""The few things that SDL offers and pygame-ce hides."""

import ctypes
import functools
import sys
from ctypes import byref, c_int, c_void_p
from pathlib import Path
from typing import Any

import pygame

# An event filter that lets a scroll of less than a whole notch through, and leaves all else to pygame's filter.
# SDL calls it from any thread while it holds a lock, so one written in Python could deadlock on the GIL.
_FILTER = """
define i32 @keep_small_scrolls(ptr %data, ptr %event) {{
    %type = load i32, ptr %event
    %x_and_y = getelementptr i8, ptr %event, i64 16
    %notches = load i64, ptr %x_and_y, align 4
    %is_wheel = icmp eq i32 %type, {wheel}
    %is_small = icmp eq i64 %notches, 0
    %keep = and i1 %is_wheel, %is_small
    br i1 %keep, label %ours, label %theirs
ours:
    ret i32 1
theirs:
    %usual = inttoptr i64 {usual} to ptr
    %answer = call i32 %usual(ptr %data, ptr %event)
    ret i32 %answer
}}
"""
_filters: dict[int, Any] = {}  # by address, each with the engine that owns its code


@functools.cache
def library() -> ctypes.CDLL:
    """The copy of SDL that pygame has loaded. Outside Windows, a library's symbols include those of all it needs."""
    path = Path(pygame.__file__).with_name("SDL2.dll") if sys.platform == "win32" else pygame.base.__file__
    sdl = ctypes.CDLL(str(path))
    sdl.SDL_GetWindowFromID.restype = c_void_p
    return sdl


def usable_size(display: int) -> tuple[int, int]:
    """Of a desktop without its task bar, in the points that windows are measured in. pygame gives pixels."""
    bounds = (c_int * 4)()
    library().SDL_GetDisplayUsableBounds(display, bounds)
    _, _, width, height = bounds
    return (width, height) if width and height else pygame.display.get_desktop_sizes()[display]


def refresh_rate(window: pygame.Window) -> int:
    """Of the display that a window is on, or 0 if that is unknown."""
    display = library().SDL_GetWindowDisplayIndex(c_void_p(library().SDL_GetWindowFromID(window.id)))
    rates = pygame.display.get_desktop_refresh_rates()
    return rates[display] if 0 <= display < len(rates) else 0


def symbol_at(scancode: int) -> str:
    """What the key at a place types in the present layout, with no modifier."""
    code = library().SDL_GetKeyFromScancode(scancode)
    return chr(code) if 0 < code <= sys.maxunicode else ""


def keep_small_scrolls() -> None:
    """pygame drops a wheel event whose whole `x` and `y` are 0, which is most of a trackpad's gesture."""
    usual, data = c_void_p(), c_void_p()
    library().SDL_GetEventFilter(byref(usual), byref(data))
    if usual.value and usual.value not in _filters:
        library().SDL_SetEventFilter(c_void_p(_filter_before(usual.value)), data)


@functools.cache
def _filter_before(usual: int) -> int:
    from llvmlite import binding as llvm  # numba has loaded it by now

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    module = llvm.parse_assembly(_FILTER.format(wheel=pygame.MOUSEWHEEL, usual=usual))
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    address: int = engine.get_function_address("keep_small_scrolls")
    _filters[address] = engine
    return address
