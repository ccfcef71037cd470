"""Building the tableau's piles from the lines of a layout."""

from itertools import pairwise

from montecarlo.engine.cards import Card
from montecarlo.engine.notation import RecordError
from montecarlo.engine.position import Pile
from montecarlo.engine.slots import Role
from montecarlo.games.building.base.config import BuildingConfig
from montecarlo.games.matching.base.clearing import ClearingGame
from montecarlo.i18n import LazyText, lazy_gettext, lazy_ngettext
from montecarlo.records.layouts.forms import Form
from montecarlo.records.layouts.scanner import Entry, LayoutLine
from montecarlo.records.layouts.sections import Sections


def read_rows(sections: Sections, form: Form) -> dict[int, Pile]:
    """Return the pile of each cell by index. Raise `RecordError` if the rows do not fit `form`."""
    lines, game = sections.tableau, form.game
    has_gap = any(entry.card is None for line in lines for entry in line.entries)
    # Cleared rows may be left out. Without a gap as evidence, only pairs prove them cleared.
    _check_line_count(lines, form, allow_fewer=has_gap or game.has_pair_moves)
    cells: dict[int, Entry] = {}
    for line, indices in zip(lines, form.tableau_lines, strict=False):
        entries = line.entries
        if len(entries) == len(indices) + 1 and entries[0].card is None:
            entries = entries[1:]  # A list's bullet.
        stock = sections.piles.get(Role.STOCK)
        can_end_early = (
            game.slots[0].is_on_track and line is lines[-1] and not (stock and stock.cards)
        )
        if len(entries) > len(indices) or (len(entries) < len(indices) and not can_end_early):
            cause = lazy_ngettext(
                "this row of {game} needs {count} card or gap (--), but has {number}",
                "this row of {game} needs {count} cards or gaps (--), but has {number}",
                len(indices),
                game=game.name,
                number=len(entries),
            )
            raise RecordError(cause, line.number)
        cells |= zip(indices, entries, strict=False)
    cards = {index: entry.card for index, entry in cells.items() if entry.card}
    piles = {}
    for index, entry in cells.items():
        covering_indices = game.covering_piles[index] if isinstance(game, ClearingGame) else ()
        cover = next((cards[other] for other in covering_indices if other in cards), None)
        if entry.card:
            is_hidden = cover and form.dealt_position.piles[index].hidden_count
            piles[index] = Pile((entry.card,), 1 if is_hidden else 0)
        elif cover:
            raise RecordError(
                lazy_gettext("there cannot be a gap under {card}", card=cover), entry.line_number
            )
    return piles


def read_columns(sections: Sections, form: Form) -> dict[int, Pile]:
    """Return the pile of each column by index. Raise `RecordError` if they do not fit `form`."""
    lines, heights = sections.tableau, form.line_lengths
    if form.is_building and sections.piles.keys() & {Role.FREE_CELL, Role.FOUNDATION}:
        lines = _add_empty_columns(lines, len(heights))
    _check_line_count(lines, form, allow_fewer=False)
    piles = [Pile(tuple(line.cards), _count_hidden_cards(line)) for line in lines]
    for line, pile in zip(lines, piles, strict=True):
        if pile.hidden_count and not form.has_hidden_columns:
            cause = lazy_gettext("{game} has no face-down column cards", game=form.game.name)
            raise RecordError(cause, line.number)
    if not isinstance(game := form.game, BuildingConfig):
        for line, height in zip(lines, heights, strict=True):
            if len(line.cards) > height:
                cause = lazy_ngettext(
                    "a column of {game} has at most {count} card, but this has {number}",
                    "a column of {game} has at most {count} cards, but this has {number}",
                    height,
                    game=form.game.name,
                    number=len(line.cards),
                )
                raise RecordError(cause, line.number)
        return dict(enumerate(piles))
    is_unmarked = not any(pile.hidden_count for pile in piles)
    if not form.has_hidden_columns:
        # With neither cells nor colons it may be another game, unless runs explain long columns.
        if Role.FREE_CELL not in sections.piles and not lines[0].label:
            pairs = zip(lines, heights, strict=True)
            if any(_find_break(tuple(line.cards[height - 1 :]), game) for line, height in pairs):
                _check_dealt_heights(lines, form)
    elif is_unmarked and any(_find_break(pile.cards, game) for pile in piles):
        _check_dealt_heights(lines, form)
        piles = [pile._replace(hidden_count=len(pile.cards) - 1) for pile in piles]
    else:
        for line, pile, height in zip(lines, piles, heights, strict=True):
            _check_hidden_cards(line, pile, height, game)
    return dict(enumerate(piles))


def transpose_rows(lines: list[LayoutLine], form: Form) -> list[LayoutLine]:
    """If `lines` has a new deal's columns side by side, return it with a column to a line.

    Raise `RecordError` if it seems to have the columns of a game in progress side by side.
    """
    heights = form.line_lengths
    rows = [[i for i, height in enumerate(heights) if height > row] for row in range(max(heights))]
    unlabelled_lines = [line for line in lines if not line.label]
    row_lines = unlabelled_lines[: len(rows)]
    if [len(line.cards) for line in row_lines] != list(map(len, rows)):
        lengths = [len(line.cards) for line in unlabelled_lines[: len(heights)]]
        has_inner_gap = any(line.has_inner_gap for line in unlabelled_lines[: len(heights)])
        is_tapering = lengths[:3] == [len(heights)] * 3 and lengths == sorted(lengths, reverse=True)
        if has_inner_gap or is_tapering:
            # Translators: Each line of text must hold one column of the table.
            cause = lazy_gettext(
                "these seem to be rows; give {game} a column to a line, "
                "and start the lines with '{example}' and so on",
                game=form.game.name,
                example="Column 1:",
            )
            raise RecordError(cause, row_lines[0].number)
        return lines
    columns = [LayoutLine(row_lines[0].number, "", []) for _ in heights]
    for line, indices in zip(row_lines, rows, strict=True):
        for index, entry in zip(indices, (e for e in line.entries if e.card), strict=True):
            columns[index].entries.append(entry)
    start = lines.index(row_lines[0])
    return lines[:start] + columns + [line for line in lines[start:] if line not in row_lines]


def _add_empty_columns(lines: list[LayoutLine], count: int) -> list[LayoutLine]:
    """Return `lines` with blank and omitted lines as empty columns, unless they may be rows."""
    lengths = [len(line.cards) for line in lines]
    if len(lines) >= count or lengths == sorted(lengths, reverse=True):
        return lines
    lines_by_number, first = {line.number: line for line in lines}, lines[0].number
    if len(lines_by_number) == len(lines) and lines[-1].number < first + count:
        return [lines_by_number.get(n, LayoutLine(n, "", [])) for n in range(first, first + count)]
    return lines + [lines[-1]._replace(entries=[])] * (count - len(lines))


def _check_line_count(lines: list[LayoutLine], form: Form, *, allow_fewer: bool) -> None:
    count, expected_count = len(lines), len(form.tableau_lines)
    if count == expected_count or (allow_fewer and 0 < count < expected_count):
        return
    if form.has_columns:
        cause = lazy_ngettext(
            "{game} has {count} column, on a line (-- if it is empty), but this has {number}",
            "{game} has {count} columns, each on a line (-- if it is empty), but this has {number}",
            expected_count,
            game=form.game.name,
            number=count,
        )
    else:
        # Translators: {number} counts the lines of text.
        cause = lazy_ngettext(
            "{game} has {count} row and a stock, but the number of lines is {number}",
            "{game} has {count} rows and a stock, but the number of lines is {number}",
            expected_count,
            game=form.game.name,
            number=count,
        )
    raise RecordError(cause, lines[: expected_count + 1][-1].number if lines else None)


def _check_dealt_heights(lines: list[LayoutLine], form: Form) -> None:
    for line, height in zip(lines, form.line_lengths, strict=True):
        if len(line.cards) != height:
            raise RecordError(_describe_wrong_height(len(line.cards), height, form), line.number)


def _describe_wrong_height(count: int, dealt_count: int, form: Form) -> LazyText:
    if form.has_hidden_columns:
        return lazy_ngettext(
            "this column has {count} card, but a new deal of {game} has {number}; "
            "in mid-game, put the face-down cards in brackets, as in {example}",
            "this column has {count} cards, but a new deal of {game} has {number}; "
            "in mid-game, put the face-down cards in brackets, as in {example}",
            count,
            game=form.game.name,
            number=dealt_count,
            example="(7H 2C) 9S",
        )
    return lazy_ngettext(
        "this column has {count} card, but a new deal of {game} has {number}; "
        "in mid-game, add a '{label}' line",
        "this column has {count} cards, but a new deal of {game} has {number}; "
        "in mid-game, add a '{label}' line",
        count,
        game=form.game.name,
        number=dealt_count,
        label="Freecells:",
    )


def _count_hidden_cards(line: LayoutLine) -> int:
    """Return the count up to the last marked card. Brackets around every card are no mark."""
    flags = [entry.is_hidden for entry in line.entries if entry.card]
    return 0 if all(flags) else max((i + 1 for i, flag in enumerate(flags) if flag), default=0)


def _check_hidden_cards(line: LayoutLine, pile: Pile, height: int, game: BuildingConfig) -> None:
    if pile.hidden_count >= min(height, len(pile.cards) or 1):
        raise RecordError(lazy_gettext("too many cards of this column are face down"), line.number)
    if pair := _find_break(pile.face_up_cards, game):
        cause = lazy_gettext(
            "{card} cannot lie on a face-up {other_card}; put the face-down cards in brackets",
            card=pair[1],
            other_card=pair[0],
        )
        raise RecordError(cause, line.number)


def _find_break(cards: tuple[Card, ...], game: BuildingConfig) -> tuple[Card, Card] | None:
    """Return the first adjacent pair of `cards` that is not built by the rules, or None."""
    return next(((a, b) for a, b in pairwise(cards) if b not in game.tableau_successors[a]), None)
