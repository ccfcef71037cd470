"""The help dialog's text: the About page, and the note under a game's rules."""

import json
from functools import cache
from pathlib import Path

from montecarlo import __version__
from montecarlo.engine.game import Game
from montecarlo.games import GAMES
from montecarlo.i18n import (
    format_list,
    format_number,
    format_percentage,
    gettext,
    ngettext,
    pgettext,
)
from montecarlo.resources import ASSETS

_MIN_SHOWN_WIN_RATE = 0.001


def list_about_sections(game: Game, data_directory: Path) -> list[tuple[str, str]]:
    """Return (heading, paragraph) for each section of the About page."""
    monte_carlo = GAMES["monte-carlo"]
    sections = [
        (
            str(monte_carlo.name),
            # Translators: Weddings and Double and Quits are the game's other English names.
            gettext(
                "An old patience with several names. As Weddings, each pair is a couple who "
                "leave the party together; it is also known as Double and Quits. It has nothing "
                "to do with roulette."
            ),
        ),
        (
            gettext("The coach and the solver"),
            gettext(
                "Hints, the chance of winning and its review see only what you see. “{button}”, "
                "hindsight and the winnable deals come from the solver, which sees every card.",
                button=pgettext("button", "Can I still win?"),
            ),
        ),
        (
            gettext("Your games"),
            # Translators: "They" are the player's games. {directory} is a path.
            gettext(
                "They are kept on this computer only, in {directory}", directory=data_directory
            ),
        ),
        (
            gettext("Version {version}", version=__version__),
            # Translators: Fira Sans is the typeface.
            gettext(
                "Free software under the MIT licence. It is built on pygame-ce and SDL, AccessKit "
                "and pysol_cards, and set in Fira Sans."
            ),
        ),
    ]
    if game.aliases and game.base_id != monte_carlo.base_id:
        # Translators: "It" is the game. {names} lists its other English names.
        text = gettext("It is also called {names}.", names=format_list(game.aliases))
        sections.insert(0, (str(game.name), text))
    return sections


def format_win_rate(game: Game) -> str:
    """Return a sentence with the measured win rate of `game`, or "" if there is none."""
    if not (counts := _load_win_counts(game.id)):
        return ""
    win_count, game_count = counts["won"], counts["played"]
    percentage = format_percentage(win_count / game_count, decimals=1)
    if 0 < win_count / game_count < _MIN_SHOWN_WIN_RATE:
        limit = format_percentage(_MIN_SHOWN_WIN_RATE, decimals=1)
        # Translators: Less than, as in "under 0.1%".
        percentage = gettext("under {percentage}", percentage=limit)
    if game.is_self_playing:
        # Translators: "It" is a game that plays itself. A shuffle is a deal.
        return ngettext(
            "Left to itself it won {won} of {count} random shuffle ({percentage}).",
            "Left to itself it won {won} of {count} random shuffles ({percentage}).",
            game_count,
            won=format_number(win_count),
            percentage=percentage,
        )
    # Translators: The result of always playing the hinted move. A shuffle is a deal.
    return ngettext(
        "Following the hints won {won} of {count} random shuffle ({percentage}).",
        "Following the hints won {won} of {count} random shuffles ({percentage}).",
        game_count,
        won=format_number(win_count),
        percentage=percentage,
    )


@cache
def _load_win_counts(game_id: str) -> dict[str, int]:
    return dict(json.loads((ASSETS / "win-rates.json").read_text("utf-8")).get(game_id, {}))
