"""Finds games by their names in any language, for the chooser, `games --search` and records."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from montecarlo.engine.game import Game
from montecarlo.games import GAMES, get_variants
from montecarlo.i18n import ENGLISH, LANGUAGES, get_language, lazy_pgettext, use_language

# By base id. Unlike `Game.aliases`, these are not shown in the help or recognized in a record.
_SEARCH_NAMES = {
    # Translators: Never shown. Other names that players know Klondike by, between commas.
    "klondike": lazy_pgettext("search names", "Klondike, Kerchief, Scarf"),
    # Translators: Never shown. Other names that players know FreeCell by, between commas.
    "freecell": lazy_pgettext("search names", "FreeCell, Tapeworm"),
    # Translators: Never shown. Other names that players know Spider by, between commas.
    "spider": lazy_pgettext("search names", "Spider"),
    # Translators: Never shown. Other names that players know TriPeaks by, between commas.
    "tripeaks": lazy_pgettext("search names", "TriPeaks"),
    # Translators: Never shown. Other names that players know Clock by, between commas.
    "clock": lazy_pgettext("search names", "Clock, Watch"),
    # Translators: Never shown. Other names that players know Street by, between commas.
    "street": lazy_pgettext("search names", "Street, Outside"),
}
_MIN_SIMILARITY = 0.75  # Of a misspelled name, as `difflib` measures it.
# Equivalents that Unicode's decomposition lacks. An input method types hiragana for katakana.
_EQUIVALENTS = str.maketrans("×łı", "xli") | {
    code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)
}


class SearchResult(NamedTuple):
    matches: list[Game]  # Best first, with one variant of each game.
    similar_games: list[Game]  # Those that stand in for a game that is not in the catalog.


class _Names(NamedTuple):
    """A variant's normalized names."""

    name: str
    title: str
    game_names: frozenset[str]  # With the aliases and search names.


def find_games(query: str, recent_games: Sequence[Game] = ()) -> SearchResult:
    """Return the games that match `query` or, if none does, the name closest to it in spelling.

    Only a whole name in another language counts, unless nothing matches in English or in the
    current language. Of a game's matching variants, the first in `recent_games` is preferred.
    """
    own_languages = {ENGLISH, get_language()}
    names = {name for game in GAMES.values() for name in _get_game_names(game, LANGUAGES)}
    for languages in (own_languages, LANGUAGES):
        if any(result := _find_matches(query, languages, recent_games)):
            return result
    for name in get_close_matches(_normalize_name(query), names, 1, _MIN_SIMILARITY):
        return _find_matches(name, own_languages, recent_games)
    return result


def find_ids_by_title(text: str) -> list[str]:
    """Return the ids of the variants whose whole name or title is `text`, in any language."""
    return list(_get_ids_by_title().get(_normalize_name(text), ()))


@cache
def _get_ids_by_title() -> dict[str, dict[str, None]]:
    index: dict[str, dict[str, None]] = {}  # The values are ordered sets.
    for language in LANGUAGES:
        for game_id, names in _get_names_by_id(language).items():
            for title in (names.name, names.title):
                index.setdefault(title, {})[game_id] = None
    return index


def get_latest_variants(recent_games: Sequence[Game]) -> dict[str, Game]:
    """Map each base id to its first variant in `recent_games`, or to its default one."""
    return {game.base_id: GAMES[game.base_id] for game in GAMES.values()} | {
        game.base_id: game for game in reversed(recent_games)
    }


def _find_matches(
    query: str, languages: Collection[str], recent_games: Sequence[Game]
) -> SearchResult:
    """Return the games that have the name `query`, or each of its tokens in `languages`."""
    tokens, whole_name = list(map(_normalize_name, query.split())), _normalize_name(query)

    def has_tokens(names: Collection[str]) -> bool:
        return all(any(token in name for name in names) for token in tokens)

    def is_match(game: Game) -> bool:
        titles = {_get_names_by_id(language)[game.id].title for language in languages}
        return has_tokens(titles | _get_game_names(game, languages))

    def get_rank(game: Game) -> tuple[bool, bool]:
        return (
            whole_name not in _get_game_names(game, languages),
            whole_name not in _get_game_names(game, LANGUAGES),
        )

    result = SearchResult([], [])
    for base_id, latest_variant in get_latest_variants(recent_games).items():
        if whole_name in _get_game_names(latest_variant, LANGUAGES):
            result.matches.append(latest_variant)
        elif game := next(filter(is_match, (latest_variant, *get_variants(base_id))), None):
            result.matches.append(game)
        elif any(has_tokens([_normalize_name(name)]) for name in GAMES[base_id].similar_games):
            result.similar_games.append(latest_variant)
    result.matches.sort(key=get_rank)
    return result


def _get_game_names(game: Game, languages: Collection[str]) -> set[str]:
    return {
        name for language in languages for name in _get_names_by_id(language)[game.id].game_names
    }


@cache
def _get_names_by_id(language: str) -> dict[str, _Names]:
    with use_language(language):
        return {game.id: _get_names(game) for game in GAMES.values()}


def _get_names(game: Game) -> _Names:
    search_names = re.split("[,、，]", str(_SEARCH_NAMES.get(game.base_id, game.name)))  # noqa: RUF001
    names = str(game.name), *game.aliases, *search_names
    name, title = _normalize_name(str(game.name)), _normalize_name(game.title)
    return _Names(name, title, frozenset(map(_normalize_name, names)))


def _normalize_name(name: str) -> str:
    """Return `name` without case, accents, spaces or punctuation."""
    return re.sub(r"\W", "", unicodedata.normalize("NFKD", name).casefold().translate(_EQUIVALENTS))
