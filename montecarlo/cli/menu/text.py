"""The text of the menu entry and the file type, shared by `menu`, the installer and the package."""

from montecarlo.i18n import ENGLISH, LANGUAGES, LazyText, lazy_pgettext, use_language

# Translators: The program's name in the Start menu, the applications menu and the installer.
# It is also a file name, so it must contain none of \ / : * ? " < > |
APPLICATION_NAME = lazy_pgettext("application name", "Monte Carlo Solitaire")
# Translators: The kind of program, as "Web Browser" is the kind of Firefox.
GENERIC_NAME = lazy_pgettext("kind of application", "Solitaire")
# Translators: The menu entry's tooltip, and its summary in a software centre. No final full stop.
SUMMARY = lazy_pgettext("application summary", "Pair the cards that touch, and clear the table")
# Translators: What a player might type in the applications menu to find the game: use your
# language's words and names of games, as many as you like. End each with an ASCII semicolon.
KEYWORDS = lazy_pgettext("search keywords", "patience;cards;klondike;freecell;spider;mahjong;")
# Translators: How a file manager describes a .patience file, which holds a deal and its moves.
FILE_TYPE_NAME = lazy_pgettext("file type", "Solitaire game record")


def translate_to_all_languages(text: LazyText) -> dict[str, str]:
    """Return `text` by language code, English first."""
    translations = {}
    for language in dict.fromkeys([ENGLISH, *LANGUAGES]):
        with use_language(language):
            translations[language] = str(text)
    return translations
