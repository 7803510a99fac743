r"""Edits of the text of ~/.xscreensaver that leave every other character as it was.

A setting is `name: value`, and a backslash at the end of a line continues it. In `programs`, the two characters `\n`
end each entry. `selected` counts those entries from 0.
"""

import re

_CONTINUATION = "\\\n"
_ENTRY = re.compile(r"(?:\\[^n]|[^\\])*(?:\\n(?:\\\n)?|\Z)")


def value_of(text: str, name: str) -> str | None:
    setting = _find(text, name)
    return setting["value"] if setting else None


def with_value(text: str, name: str, value: str | None) -> str:
    """None removes the setting. A new one goes at the top, where no unfinished line can swallow it."""
    setting = _find(text, name)
    if not setting:
        return text if value is None else f"{name}:\t{value}\n{text}"
    if value is None:
        return text[: setting.start()] + text[setting.end() :]
    return text[: setting.start("value")] + value + text[setting.end("value") :]


def programs(text: str) -> list[str]:
    return [entry[0] for entry in _entries(text)]


def with_first_program(text: str, entry: str) -> str:
    setting = _find(text, "programs")
    if not setting:
        return with_first_program(with_value(text, "programs", ""), entry)
    start = setting.start("value")
    indent = "\t\t\t\t" if text[start - 1] == "\n" else ""
    return f"{text[:start]}{indent}{escaped(entry)} \\n{_CONTINUATION}{text[start:]}"


def without_program(text: str, index: int) -> str:
    entry = _entries(text)[index]
    return text[: entry.start()] + text[entry.end() :]


def escaped(entry: str) -> str:
    return entry.replace("\\", "\\\\")


def _entries(text: str) -> list[re.Match[str]]:
    setting = _find(text, "programs")
    entries = _ENTRY.finditer(text, *setting.span("value")) if setting else ()
    return [entry for entry in entries if entry[0].replace(_CONTINUATION, "").replace("\\n", "").strip()]


def _find(text: str, name: str) -> re.Match[str] | None:
    """The last setting of that name, which is the one that counts."""
    setting = rf"^(?<!\\\n)[ \t]*{name}[ \t]*:[ \t]*(?:\\\n)?(?P<value>(?:\\\n|[^\r\n])*)\r?\n?"
    found = list(re.finditer(setting, text, re.MULTILINE | re.IGNORECASE))
    return found[-1] if found else None
