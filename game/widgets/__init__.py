"""Buttons, fields and lists, in immediate mode. They know nothing of Life."""
