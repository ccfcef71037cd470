"""Resolving a game from its id, from its title, or from the text around a record."""

import re
from collections.abc import Mapping
from functools import cached_property

from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError, format_game_line, sanitize_text
from montecarlo.games.search import find_ids_by_title
from montecarlo.i18n import ENGLISH, lazy_gettext, use_language
from montecarlo.records.mentions import (
    find_marked_names,
    find_mentions,
    is_ambiguous,
    normalize_name,
)
from montecarlo.records.names import UNSUPPORTED_NAMES

_GENERIC_NAMES = {"", "solitaire", "patience"}


class GameLookup:
    """Resolves names against `games`. Only a name that is no id imports every game's module.

    No result depends on the current language, so that a record has one meaning. Only a title on
    its own can be a translated name, since in prose many of those are ordinary words.
    """

    def __init__(self, games: Mapping[str, Game]) -> None:
        self._games = games

    def find_game(self, name: str) -> Game | None:
        """Return the game whose id or title is `name`, ignoring case and punctuation, or None."""
        if name in self._games:
            return self._games[name]
        return self._games_by_title.get(normalize_name(name))

    def get_game(self, name: str) -> Game:
        """Like `find_game`, but raise `RecordError` if there is no such game."""
        if game := self.find_game(name):
            return game
        raise RecordError(
            lazy_gettext(
                "unknown game '{name}'; '{command}' lists them",
                name=sanitize_text(name),
                command="montecarlo games",
            )
        )

    def get_variant(self, game: Game, name: str) -> Game:
        """Return the variant of `game` called `name`, or raise `RecordError`."""
        variant = self.find_game(f"{game.base_id} {name}") or self.find_game(name)
        if not variant or variant.base_id != game.base_id:
            raise RecordError(
                lazy_gettext(
                    "{game} has no variant '{name}'", game=game.name, name=sanitize_text(name)
                )
            )
        return variant

    @use_language(ENGLISH)
    def specifies_variant(self, name: str) -> bool:
        """Return whether `name` leaves no doubt about the variant of its game."""
        return normalize_name(str(self.get_game(name).variant)) in normalize_name(name)

    def infer_game(self, titles: list[str], remarks: list[str], text: str, default: Game) -> Game:
        """Return the game that one of `titles` names, or `default`.

        Raise `RecordError` if `remarks` mention any other game, or if `text`, the whole record,
        marks an unknown name as a game.
        """
        # Building the index imports every game, which a record with no remarks does not need.
        mentions = find_mentions(remarks, self._games_by_mention) if any(remarks) else {}
        mentions |= self._find_translated_titles(titles)
        unsupported_names = [name for name, games in mentions.items() if not games]
        if names := unsupported_names if mentions else find_marked_names(text):
            raise RecordError(
                lazy_gettext(
                    "'{name}' is not one of the games here; if it is only a title, "
                    "add a line such as '{example}'",
                    name=sanitize_text(names[0]),
                    example=format_game_line(default),
                )
            )
        for game in (default, *self.find_titled_games(titles)):
            if all(game in games for games in mentions.values()):
                return game
        name, games = next(item for item in mentions.items() if default not in item[1])
        raise RecordError(
            lazy_gettext(
                "this mentions '{name}' but has no '{game_key}' line; add the game that is meant, "
                "such as '{first}' or '{second}'",
                name=name.lower(),
                game_key="game:",
                first=format_game_line(games[0]),
                second=format_game_line(default),
            )
        )

    def find_titled_games(self, titles: list[str]) -> list[Game]:
        """Return the games that `titles` name, as "FreeCell" and "FreeCell deal 617" do."""
        games = (
            self.find_game(name) or next(iter(self._get_translated_games(name)), None)
            for name in _list_title_names(titles)
        )
        return list(filter(None, games))

    def _find_translated_titles(self, titles: list[str]) -> dict[str, list[Game]]:
        names = [name for name in _list_title_names(titles) if not self.find_game(name)]
        return {name: games for name in names if (games := self._get_translated_games(name))}

    def _get_translated_games(self, name: str) -> list[Game]:
        game_ids = () if normalize_name(name) in _GENERIC_NAMES else find_ids_by_title(name)
        return [self._games[game_id] for game_id in game_ids if game_id in self._games]

    def check_variant(self, game: Game, remarks: list[str]) -> None:
        """Raise `RecordError` if `remarks` name a variant of `game` other than `game` itself."""
        if "/" not in game.id:  # This is a complete id, so only a name on its own contradicts it.
            remarks = [text for text in remarks if self.find_game(f"{game.id} {text}")]
        for name, games in find_mentions(remarks, self._games_by_mention).items():
            variants = [other for other in games if other.base_id == game.base_id]
            if variants and game not in variants:
                raise RecordError(
                    lazy_gettext(
                        "this mentions '{name}', but the game given is {game}; "
                        "write '{example}' if that is meant",
                        name=name.lower(),
                        game=game.title,
                        example=format_game_line(variants[0]),
                    )
                )

    @cached_property
    @use_language(ENGLISH)
    def _games_by_title(self) -> dict[str, Game]:
        """Map normalized ids and titles to games. Ids, and then first variants, take precedence."""
        games = list(self._games.values())
        entries = [(name, game) for game in games for name in (game.id, game.base_id)]
        for game in games:
            base_names = (str(game.name), f"{game.name} solitaire", f"{game.name} patience")
            for name in (*base_names, game.base_id):
                titles = (name, f"{name} {game.variant}", f"{game.variant} {name}")
                entries += [(title, game) for title in titles]
        return {normalize_name(name): game for name, game in reversed(entries)}

    @cached_property
    @use_language(ENGLISH)
    def _games_by_mention(self) -> dict[str, list[Game]]:
        """Map each normalized name to the games that it may mean: none, if it is unsupported."""
        index: dict[str, list[Game]] = {normalize_name(name): [] for name in UNSUPPORTED_NAMES}
        for game in self._games.values():
            names = (game.id, game.base_id, str(game.name), str(game.variant), *game.aliases)
            for name in set(map(normalize_name, names)) - _GENERIC_NAMES:
                index.setdefault(name, []).append(game)
        return index


def _list_title_names(titles: list[str]) -> list[str]:
    """Return `titles` without any deal number, and without those that may be ordinary English."""
    names = [re.sub(r"(?i)\bdeal\b.*", "", title) for title in dict.fromkeys(titles)]
    return [name for name in names if name and not is_ambiguous(name)]
