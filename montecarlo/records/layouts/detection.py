"""Choosing the game of a layout that names none."""

from itertools import zip_longest

from montecarlo.engine.deals import Deal
from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError, format_game_line
from montecarlo.engine.slots import Role
from montecarlo.games import get_variants
from montecarlo.i18n import lazy_gettext
from montecarlo.records.layouts.forms import BASE_IDS, Form
from montecarlo.records.layouts.reader import read_layout
from montecarlo.records.layouts.scanner import LayoutLine
from montecarlo.records.layouts.sections import split_sections

_ACTIVE_GAME_BONUS = 2  # In lines of the wrong length.


def detect_game(lines: list[LayoutLine], active_game: Game | None) -> Game:
    """Return the game that `lines` fits: `active_game` if it does, or else the first variant.

    Raise `RecordError` if it fits several other games, or with the closest one's error if none.
    """
    games = [game for base_id in BASE_IDS for game in get_variants(base_id)]
    games.sort(key=lambda game: game != active_game)
    deals: dict[Game, Deal] = {}
    errors: dict[Game, RecordError] = {}
    shapes = set()
    for game in games:
        shape = game.base_id, tuple(Form(game).line_lengths)
        try:
            deal = read_layout(lines, game)
        except RecordError as error:
            errors[game] = error
        else:
            # Otherwise a mistyped table would pass for a later stage of a variant with other rules.
            if not (deal.start and shape in shapes):
                deals[game] = deal
        shapes.add(shape)
    matches = [game for game, deal in deals.items() if not deal.start] or list(deals)
    if not matches:
        distances = {
            game: _measure_distance(lines, Form(game)) - _ACTIVE_GAME_BONUS * (game == active_game)
            for game in errors
        }
        raise errors[min(distances, key=distances.__getitem__)]
    first_variants = {game.base_id: game for game in reversed(matches)}
    if len(first_variants) > 1 and matches[0] != active_game:
        b, a, *_ = first_variants.values()
        raise RecordError(
            lazy_gettext(
                "this table could be {first_game} or {second_game}; "
                "add the line '{first}' or '{second}'",
                first_game=a.name,
                second_game=b.name,
                first=format_game_line(a),
                second=format_game_line(b),
            )
        )
    return matches[0]


def _measure_distance(lines: list[LayoutLine], form: Form) -> float:
    """Return how far the shape of `lines` is from that of a new deal."""
    try:
        tableau, piles = split_sections(lines, form)
    except RecordError:
        return float("inf")
    entries = [entry for line in lines for entry in line.entries]
    lengths = zip_longest((len(line.entries) for line in tableau), form.line_lengths)
    # A column's length changes in play, which names a pile or marks cards.
    has_marks = any(entry.is_hidden for entry in entries)
    mismatch_cost = (
        0.25 if form.has_columns and (has_marks or any(line.label for line in lines)) else 1
    )
    line_distance = sum(
        2 if None in (length, expected) else -0.5 if length == expected else mismatch_cost
        for length, expected in lengths
    )
    has_gaps = form.has_columns and any(line.has_inner_gap for line in tableau)
    has_foreign_marks = has_gaps or (has_marks and not form.has_hidden_columns)
    foundations = piles.get(Role.FOUNDATION)
    has_foreign_piles = bool(foundations and len(foundations.entries) > 1 and not form.is_building)
    size_distance = abs(len(entries) / len(form.game.deck) - 1)
    return line_distance + 6 * (has_foreign_marks + has_foreign_piles) + size_distance
