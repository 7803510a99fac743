"""The Life Lexicon, as Debian's `golly` installs it: an independent word on periods, speeds and lifespans."""

import functools
import os
import re
from pathlib import Path

import pytest

from tests.oracle import picture

FOLDER = Path("/usr/share/golly/Help/Lexicon")
needs_lexicon = pytest.mark.skipif(not FOLDER.exists() and not os.environ.get("CI"), reason="needs Golly's lexicon")


@functools.cache
def lexicon():
    """{name: (the words before its first picture, that picture's cells)}"""
    terms = {}
    for page in sorted(FOLDER.glob("lex_?.htm")):
        for term in page.read_text(encoding="latin-1").split("<p><a name=")[1:]:
            if match := re.search(r'<b>(.*?)</b>(.*?)<a href="lexpatt:">([.O\s]+)</a>', term, re.DOTALL):
                words = " ".join(re.sub("<[^>]*>", "", match[2]).split())
                terms[match[1]] = words, picture(match[3].replace("O", "#"))
    return terms
