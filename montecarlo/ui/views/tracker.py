"""The card tracker, which shows the cards that are not yet discarded."""

from collections import Counter
from collections.abc import Iterable
from math import ceil

from montecarlo.engine.cards import (
    RANKS,
    SUIT_NAMES,
    Card,
    get_rank_name,
)
from montecarlo.i18n import gettext, join_items, lazy_gettext, ngettext, pgettext
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, Canvas
from montecarlo.ui.toolkit.court_letters import format_rank
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.suit_colors import get_suit_color
from montecarlo.ui.toolkit.theme import BLACK, BRASS, IVORY, with_opacity

HEIGHT, COMPACT_HEIGHT = 114, 66  # With two rows of ranks, and with one.
_SUIT_DESCRIPTIONS = {
    # Translators: Spoken. {ranks} lists the ranks of this suit that are still in play.
    "S": lazy_gettext("Left in spades: {ranks}"),
    "H": lazy_gettext("Left in hearts: {ranks}"),
    "D": lazy_gettext("Left in diamonds: {ranks}"),
    "C": lazy_gettext("Left in clubs: {ranks}"),
}


def draw_by_suit(canvas: Canvas, box: Box, deck: Iterable[Card], discarded: Iterable[Card]) -> None:
    """Draw a row for each suit, with a dot for each discarded card."""
    label_box, grid_box = box.split_top(20, 4)
    # Translators: Above the cards that remain in play: about 20 letters.
    widgets.draw_caption(canvas, gettext("Cards left"), label_box, CENTER)
    remaining_cards = set(deck).difference(discarded)
    half_rows = [half for row in grid_box.split_rows(2, 2) for half in row.split_columns(2, 8)]
    for suit, suit_box in zip(
        SUIT_NAMES, grid_box.split_rows(4, 2) if box.h >= HEIGHT else half_rows, strict=True
    ):
        cards = [Card(rank, suit) for rank in RANKS]
        names = join_items(get_rank_name(card.rank) for card in cards if card in remaining_cards)
        # Translators: No card of the suit is left.
        description = _SUIT_DESCRIPTIONS[suit].format(ranks=names or pgettext("ranks left", "none"))
        canvas.add_accessible_text(description, suit_box)
        canvas.draw_box(suit_box, with_opacity(BLACK, 0.28), with_opacity(IVORY, 0.1), 5)
        icon_box, *card_boxes = suit_box.inset(3, 0).split_columns(len(cards) + 1)
        chip_box = Box.from_center(icon_box.center, 14, 15).move_by(-1, 0)
        canvas.draw_box(chip_box, theme.PAPER, radius=3)
        canvas.draw_icon(suit, chip_box.center, 12, get_suit_color(suit, canvas.suit_scheme))
        for card, card_box in zip(cards, card_boxes, strict=True):
            if card in remaining_cards:
                style = theme.TextStyle(11 if card.rank == 10 else 13.5, "Medium")
                canvas.draw_text(
                    format_rank(card.rank, canvas.court_letters),
                    card_box.inset(-3, 0),
                    style,
                    IVORY,
                    CENTER,
                    accessible=False,
                )
            else:
                canvas.draw_box(
                    Box.from_center(card_box.center, 2.5, 2.5), with_opacity(IVORY, 0.35), radius=2
                )


def draw_by_rank(canvas: Canvas, box: Box, deck: Iterable[Card], discarded: Iterable[Card]) -> None:
    """Draw a cell for each rank, with a pip for each remaining card."""
    remaining_counts = Counter(card.rank for card in deck)
    ranks, pips_per_row = sorted(remaining_counts), ceil(max(remaining_counts.values()) / 2)
    remaining_counts.subtract(card.rank for card in discarded)
    label_box, grid_box = box.split_top(20, 4)
    widgets.draw_caption(canvas, gettext("Cards left"), label_box, CENTER)
    row_count = 2 if box.h >= HEIGHT else 1
    column_count = ceil(len(ranks) / row_count)
    first_cell = grid_box.split_rows(row_count, 4)[0].split_columns(column_count, 3)[0]
    pitch = min(7.5, (first_cell.w - 6) / pips_per_row)
    pip_size = min(5, pitch * 0.75)
    for index, rank in enumerate(ranks):
        row, column = divmod(index, column_count)
        rank_box = first_cell.move_by(
            (column + row * (len(ranks) % 2) / 2) * (first_cell.w + 3), row * (first_cell.h + 4)
        )
        count = remaining_counts[rank]
        # Translators: Spoken. {rank} is a rank's name, such as "queen".
        description = ngettext(
            "{rank}: {count} card left",
            "{rank}: {count} cards left",
            count,
            rank=get_rank_name(rank),
        )
        canvas.add_accessible_text(description, rank_box)
        canvas.draw_box(
            rank_box, with_opacity(BLACK, 0.28 * bool(count)), with_opacity(IVORY, 0.1), 5
        )
        name_box, pips_box = rank_box.inset(0, 3).split_top(rank_box.h * 0.5)
        canvas.draw_text(
            format_rank(rank, canvas.court_letters),
            name_box,
            theme.LABEL,
            IVORY if count else theme.DISABLED,
            CENTER,
            accessible=False,
        )
        for pip_index in range(count):
            x = pips_box.center[0] + (pip_index % pips_per_row - (pips_per_row - 1) / 2) * pitch
            pip_box = Box.from_center(
                (x, pips_box.y + 4 + pip_index // pips_per_row * 7), pip_size, pip_size
            )
            canvas.draw_box(pip_box, BRASS, radius=pip_size / 2)
