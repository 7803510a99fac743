"""The save card's fields for what a file says about its pattern: name, author and comments."""

from dataclasses import replace

from pygame import FRect

from engine.pattern import Pattern
from game.library.credit import credited, is_from_library
from game.widgets.canvas import Canvas
from game.widgets.controls import button
from game.widgets.text_area import TextArea
from game.widgets.text_field import TextField

_ROW, _GAP, _CLAIM = 34, 8, 96


class WordsForm:
    HEIGHT = _ROW + _GAP + 94

    def __init__(self, about: Pattern, changed: bool) -> None:
        """`about` has the words that the pattern came with, and its present rule."""
        self._about = about
        self._offered = credited(about, changed)
        self._claimable = about.author != self._offered.author and not is_from_library(about)
        self._name = TextField(self._offered.name, "Pattern's name")
        self._author = TextField(self._offered.author, "Author")
        self._comments = TextArea(self._offered.comments, "Comments")
        self.fields = self._name, self._author, self._comments

    @property
    def entered(self) -> bool:
        return self._name.entered or self._author.entered

    @property
    def words(self) -> Pattern:
        """With no cells."""
        name = self._name.text.strip()
        author = self._author.text.strip()
        return replace(self._about, name=name, author=author, comments=self._comments.lines)

    def draw(self, ui: Canvas, rect: FRect) -> None:
        name = FRect(rect.x, rect.y, (rect.width - _GAP) / 2, _ROW)
        author = name.move_to(right=rect.right)
        if self._claimable and not self._author.text:
            author.width -= _CLAIM + _GAP
            place = FRect(author.right + _GAP, author.y, _CLAIM, _ROW)
            if button(ui, place, "It is mine", tip=f"Keep {self._about.author[:80]} as the author"):
                self._claim()
        self._name.draw(ui, name)
        self._author.draw(ui, author)
        self._comments.draw(ui, FRect(rect.x, name.bottom + _GAP, rect.width, rect.height - _ROW - _GAP))

    def _claim(self) -> None:
        """The old author is the user, so the comment that says whose it was has no use."""
        self._author.set(self._about.author)
        self._comments.set_lines(tuple(line for line in self._comments.lines if line != self._offered.comments[0]))
