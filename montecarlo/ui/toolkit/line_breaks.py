"""The positions at which a line of text may be broken."""

# ruff: noqa: RUF001 (the literals list non-ASCII punctuation)

from montecarlo.engine.card_text import split_words

_NO_BREAK_CHARACTERS = "\xa0\u202f\u2060\u2011"
# Closing punctuation, small kana, and the marks that lengthen or repeat a sound.
_NEVER_STARTS_LINE = frozenset(
    "、。，．・：；！？）］｝」』】〕〉》％’”…‥—～〜)]},.:;!?%»·/"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー々ゝゞヽヾ" + _NO_BREAK_CHARACTERS
)
# Opening punctuation, and digits, which stay with their counter word, as in "3枚".
_NEVER_ENDS_LINE = frozenset("（［｛「『【〔〈《‘“([{«#第0123456789" + _NO_BREAK_CHARACTERS)


def split_at_line_breaks(text: str) -> list[str]:
    """Split `text` after its spaces, and between Japanese or Chinese characters where allowed.

    >>> split_at_line_breaks("Take 5♥ 5♠ now"), split_at_line_breaks("「山札」をCtrl+Zで。")
    (['Take ', '5♥ 5♠ ', 'now'], ['「山', '札」', 'を', 'Ctrl+Z', 'で。'])
    """
    *words, last_word = split_words(text)
    segments: list[str] = []
    for word in [*(f"{word} " for word in words), last_word]:
        # At the start of a line, the number of "Added: 2." would read as a list item's.
        if segments and segments[-1].endswith(": ") and word.rstrip(". ").isdigit():
            segments[-1] += word
            continue
        start = 0
        for index in () if word.isascii() else range(1, len(word)):
            if _can_break_between(word[index - 1], word[index]):
                segments.append(word[start:index])
                start = index
        segments.append(word[start:])
    return segments


def _can_break_between(first: str, second: str) -> bool:
    return (
        (_is_wide(first) or _is_wide(second))
        and first not in _NEVER_ENDS_LINE
        and second not in _NEVER_STARTS_LINE
        and second != " "
    )


def _is_wide(character: str) -> bool:
    """Return whether `character` is an ideograph, a kana or a fullwidth form."""
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"
