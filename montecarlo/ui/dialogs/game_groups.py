"""Groups and describes games for the chooser."""

from collections.abc import Collection, Sequence

from montecarlo.engine.game import Family, Game
from montecarlo.games import DEFAULT_GAME, FAMILY_NAMES, GAMES
from montecarlo.games.search import find_games, get_latest_variants
from montecarlo.i18n import LazyText, lazy_gettext, lazy_pgettext

FEATURED, RECENT = "home", "recent"
HEADINGS: dict[str, LazyText] = {
    RECENT: lazy_pgettext("heading over games", "Recent"),
    "favourites": lazy_pgettext("heading over games", "Favourites"),
    "famous": lazy_gettext("Famous games"),
    # Translators: A heading in the search results, when the game that was typed is not here.
    "nearest": lazy_gettext("Our nearest game"),
    **FAMILY_NAMES,
}
FAMOUS_IDS = ("klondike", "spider", "freecell", "mahjong", "pyramid", "tripeaks", "golf", "clock")

type GameGroups = dict[str, list[Game]]


def get_description(game: Game) -> str:
    return str(GAMES[game.base_id].description or game.summary)


def build_default_groups(recent_games: Sequence[Game], favorite_ids: Collection[str]) -> GameGroups:
    """Return the groups shown without a query. Each game appears as its last played variant.

    `recent_games` is ordered newest first.
    """
    games_by_base_id = get_latest_variants(recent_games)
    other_games = [
        game
        for base_id, game in games_by_base_id.items()
        if base_id not in (DEFAULT_GAME.id, *FAMOUS_IDS)
    ]
    return _drop_empty_groups(
        {
            FEATURED: [games_by_base_id[DEFAULT_GAME.id]],
            RECENT: list(recent_games) if len(recent_games) > 1 else [],
            "favourites": [
                game for base_id, game in games_by_base_id.items() if base_id in favorite_ids
            ],
            "famous": [games_by_base_id[base_id] for base_id in FAMOUS_IDS],
            **_group_by_family(other_games),
        }
    )


def search_games(query: str, recent_games: Sequence[Game]) -> GameGroups:
    """Return the games that `query` finds. The group with the best match comes first."""
    matches, similar_games = find_games(query, recent_games)
    groups: GameGroups = {}
    for game in matches:
        key = FEATURED if game.base_id == DEFAULT_GAME.id else game.family.value
        groups.setdefault(key, []).append(game)
    return _drop_empty_groups(groups | {"nearest": similar_games})


def find_best_match(query: str, recent_games: Sequence[Game]) -> Game | None:
    """Return the first search result, or None."""
    return next((games[0] for games in search_games(query, recent_games).values()), None)


def _group_by_family(games: Sequence[Game]) -> GameGroups:
    return {family.value: [game for game in games if game.family is family] for family in Family}


def _drop_empty_groups(groups: GameGroups) -> GameGroups:
    return {name: games for name, games in groups.items() if games}
