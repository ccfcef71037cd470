"""Messages that are defined at import time, and translated whenever they are shown."""

from collections.abc import Callable

from montecarlo.i18n.catalog import gettext, ngettext, pgettext
from montecarlo.i18n.formats import join_sentences


class LazyText:
    """A deferred call of a translating function. `str` and `format` make the call.

    >>> text = lazy_gettext("Take {cards}.")
    >>> text.format(cards="Q♠ Q♥")
    'Take Q♠ Q♥.'
    """

    __slots__ = ("arguments", "translate", "values")

    def __init__(self, translate: Callable[..., str], *arguments: object, **values: object) -> None:
        self.translate, self.arguments, self.values = translate, arguments, values

    def format(self, **values: object) -> str:
        """Translate the message, with `values` for the fields that have none yet."""
        return self.translate(*self.arguments, **self.values, **values)

    def __str__(self) -> str:
        return self.format()

    def __repr__(self) -> str:
        return f"LazyText{self.arguments}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LazyText):
            return NotImplemented
        return all(getattr(self, name) == getattr(other, name) for name in self.__slots__)

    def __hash__(self) -> int:
        return hash(self.arguments)


def lazy_gettext(message: str, /, **values: object) -> LazyText:
    return LazyText(gettext, message, **values)


def lazy_pgettext(context: str, message: str, /, **values: object) -> LazyText:
    return LazyText(pgettext, context, message, **values)


def lazy_ngettext(singular: str, plural: str, count: int, /, **values: object) -> LazyText:
    return LazyText(ngettext, singular, plural, count, **values)


def lazy_join_sentences(*sentences: LazyText | str) -> LazyText:
    return LazyText(join_sentences, *sentences)
