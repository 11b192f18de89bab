"""Hide who wrote a text, without drawing attention to a name that is also an ordinary word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import permutations
from pathlib import Path

from .._store.roster import Student

MASK = "[name]"
_UNSPACED = (
    "\u0e00-\u0e7f\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff"  # scripts in which a name has no space round it
)
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_GAP = r"[\s,._'\u2019-]{0,3}"
_UNMARKED = str.maketrans("øłđ\u0131", "oldi")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "æ": "ae"})
# These are hidden in everyone's work, whatever they hold.
_ANYONES = (
    r"(?:(?<=[/\\]users[/\\])|(?<=/home/)|(?<=\\users\\\\))(?:[\w. -]{1,40}(?=[/\\])|[\w.-]+)",
    r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|edu|[a-z]{2})(?![\w(])",
)
_SIGNED = re.compile(
    r"(?:\bname\W{1,6}|\bname is |\bauthor\W{1,6}|\b(?:mr|ms|mrs|dear|regards|thanks)\W{1,3})$"
)


@cache
def _plain(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character.casefold()).translate(_UNMARKED)
    return "".join(part for part in parts if not unicodedata.combining(part))


def _folded(text: str) -> str:
    return text.lower() if text.isascii() else "".join(map(_plain, text))


def ordinary_words(given: str, answers: Iterable[str]) -> set[str]:
    """Words that are used as words here: by the master, by three students, or in English at large."""

    def lower_case(text: str) -> set[str]:
        return {_folded(word) for word in re.findall(f"{_LETTER}+", text) if word.islower()}

    used = Counter(word for text in set(answers) for word in lower_case(text))
    listed = Path(__file__).with_name("names_that_are_words.txt").read_text("utf-8").split()
    return {*listed, *lower_case(given), *(word for word, count in used.items() if count >= 3)}


class Mask:
    """Names are found whatever their case, accents or order, and also run together as in a login."""

    def __init__(self, authors: Sequence[Student], ordinary: Collection[str]) -> None:
        emails, forms, ambiguous = [], [], set[str]()
        for author in authors:
            parts = _parts(author.name)
            logins = {_folded(text) for text in (*author.ids, author.email.partition("@")[0]) if text}
            alone = {word for word in parts | logins if word.isalpha() and len(word) > 1}
            ambiguous |= {word for word in alone if word in ordinary}
            alone -= ambiguous
            for part in sorted(parts) if len(parts) > 1 else []:
                others = "|".join(sorted(parts - {part}, key=len, reverse=True))
                forms += [f"{part}(?:{_GAP}(?:{others}))+", rf"{part[0]}\. ?(?:{others})"]
            initialled = [
                (a[0] + b, b + a[0]) for a, b in permutations(parts, 2) if b in alone and len(b) > 3
            ]
            forms += [*alone, *(login for pair in initialled for login in pair if login not in ordinary)]
            emails += [re.escape(_folded(author.email))] if author.email else []
            # A short number could be one of their results.
            ids = [text for text in logins if not text.isalpha() and not re.fullmatch(r"\d{1,3}", text)]
            forms += [rf"(?<!\d)(?<!\d\.){re.escape(text)}(?!\.?\d)" for text in ids]
        forms.sort(key=len, reverse=True)
        unspaced = [form for form in forms if re.search(f"[{_UNSPACED}]", form)]
        sure = "|".join([*_ANYONES, *emails, *unspaced, _word(forms)])
        self._pattern = re.compile(rf"(?P<picture>;base64,[\w+/=]+)|{sure}|(?P<word>{_word(ambiguous)})")

    def __call__(self, text: str) -> str:
        folded = _folded(text)
        places = range(len(text)) if text.isascii() else [i for i, c in enumerate(text) for _ in _plain(c)]
        pieces, done = [], 0
        for found in self._pattern.finditer(folded):
            start, end = (
                places[found.start()],
                places[found.end()] if found.end() < len(places) else len(text),
            )
            if not found["picture"] and (not found["word"] or _is_a_name(text, start, end)):
                pieces += [text[done:start], MASK]
                done = end
        return "".join([*pieces, text[done:]])


def _parts(name: str) -> set[str]:
    name = unicodedata.normalize("NFC", name).casefold()
    parts = re.findall(r"[^\W\d_]+", _folded(f"{name} {name.translate(_SPELT_OUT)}"))
    if re.fullmatch("[\u3400-\u9fff\uac00-\ud7af]{3,4}", name):  # the family name, and then the given one
        parts += [_folded(name[:-2]), _folded(name[-2:])] if len(name) == 4 else [_folded(name[1:])]
    return set(parts)


def _word(forms: Iterable[str]) -> str:
    return f"(?<!{_LETTER})(?:{'|'.join(forms) or '(?!)'})(?!{_LETTER})"


def _is_a_name(text: str, start: int, end: int) -> bool:
    """Whether an ordinary word is a signature here, or has a capital in the middle of a sentence."""
    before, after = text[max(start - 40, 0) : start], text[end : end + 40].partition("\n")[0]
    line = before.rpartition("\n")[2]
    if _SIGNED.search(before.lower()):
        return True
    if not text[start:end].istitle():
        return False
    signature = bool(before.strip()) and not re.search(r"[\w|#]", line + after)
    return signature or bool(re.search(r"\b[a-z]+,? $", line) and not re.match(r" [A-Z]", after))
