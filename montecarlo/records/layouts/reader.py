"""Building one game's deal from the lines of a layout, with the cause of any mistake."""

from itertools import islice

from montecarlo.engine.cards import ACE, KING, Card, number_copies
from montecarlo.engine.deals import Deal, iter_candidate_numbers
from montecarlo.engine.game import Game
from montecarlo.engine.notation import (
    RecordError,
    add_missing_cards,
    describe_card_shortage,
    find_missing_cards,
    format_card_list,
)
from montecarlo.engine.position import Pile, Position
from montecarlo.engine.slots import Role
from montecarlo.games.matching.base.adjacent_rank import AdjacentRankGame
from montecarlo.i18n import lazy_gettext, lazy_ngettext
from montecarlo.records.layouts.forms import BASE_IDS, Form
from montecarlo.records.layouts.scanner import PASS, Entry, LayoutLine
from montecarlo.records.layouts.sections import Sections, split_sections
from montecarlo.records.layouts.tableau import read_columns, read_rows, transpose_rows

_MAX_TYPO_COUNT = 3  # More missing cards than this are not named as the cause of another error.


def read_layout(lines: list[LayoutLine], game: Game) -> Deal:
    """Return the deal that `lines` shows, with a `start` if it is in mid-game.

    Raise `RecordError` unless it is a position of `game`.
    """
    if game.base_id not in BASE_IDS:
        # Translators: This game's table cannot be typed in pile by pile.
        cause = lazy_gettext(
            "{game} cannot be read as it looks; give '{cards_key}' in the order dealt",
            game=game.name,
            cards_key="cards:",
        )
        raise RecordError(cause, lines[0].number)
    form = Form(game)
    if form.is_building:
        lines = [_expand_foundations(line) for line in lines]
    cards = [(e.card, e.line_number) for line in lines for e in line.entries if e.card]
    missing_cards = find_missing_cards(cards, game.deck)
    sections = split_sections(transpose_rows(lines, form) if form.has_columns else lines, form)
    if form.is_building and missing_cards and len(sections.tableau) == len(form.tableau_lines):
        raise _make_missing_cards_error(missing_cards, sections, form)
    try:
        piles = (read_columns if form.has_columns else read_rows)(sections, form)
        for role in form.roles:
            piles |= _read_piles(sections.piles.get(role), role, form)
        pass_count = _read_pass_count(sections.piles.get(PASS), form)
    except RecordError as error:
        if 0 < len(missing_cards) <= _MAX_TYPO_COUNT:
            extended_cause = add_missing_cards(error.cause, missing_cards)
            raise RecordError(extended_cause, error.line_number) from None
        raise
    _add_played_cards(piles, missing_cards, sections, form)
    return _make_deal([piles.get(i, Pile()) for i in range(len(game.slots))], pass_count, form)


def _expand_foundations(line: LayoutLine) -> LayoutLine:
    """If `line` has the foundations, add the cards that its top cards imply."""
    if line.label != Role.FOUNDATION:
        return line
    entries: list[Entry] = []
    for entry in line.entries:
        previous = entries[-1].card if entries else None
        if (card := entry.card) and previous != card._replace(rank=card.rank - 1):
            entries += (entry._replace(card=Card(rank, card.suit)) for rank in range(1, card.rank))
        entries.append(entry)
    return line._replace(entries=entries)


def _read_piles(line: LayoutLine | None, role: Role, form: Form) -> dict[int, Pile]:
    """Return the piles of `role` by index, from `line` if there is one."""
    indices = form.get_piles(role)
    if role is Role.FOUNDATION and not form.is_building and not (line and line.cards):
        raise RecordError(
            lazy_gettext(
                "the foundation has no card; give it as in '{example}'", example="Foundation: 7H"
            )
        )
    if not line:
        return {}
    if len(indices) == 1:
        cards, dealt = tuple(line.cards), form.dealt_position.piles[indices[0]]
        if role is not Role.STOCK:
            return {indices[0]: Pile(cards)}
        if len(cards) > len(dealt.cards):
            cause = lazy_ngettext(
                "the stock of {game} has at most {count} card, but this has {number}",
                "the stock of {game} has at most {count} cards, but this has {number}",
                len(dealt.cards),
                game=form.game.name,
                number=len(cards),
            )
            raise RecordError(cause, line.number)
        return {indices[0]: Pile(cards[::-1], max(0, len(cards) - len(dealt.face_up_cards)))}
    piles: list[tuple[Card, ...]] = []
    for card, _, _ in line.entries:
        if role is Role.FREE_CELL or not card or card.rank == ACE:
            piles.append((card,) if card else ())
        elif piles and piles[-1][-1:] == (card._replace(rank=card.rank - 1),):
            piles[-1] += (card,)
        else:
            raise RecordError(lazy_gettext("give the foundations' cards on one line"), line.number)
    if any(piles[len(indices) :]):
        count = len(indices)
        if role is Role.FREE_CELL:
            cause = lazy_ngettext(
                "there is only {count} free cell", "there are only {count} free cells", count
            )
        else:
            cause = lazy_ngettext(
                "there is only {count} foundation", "there are only {count} foundations", count
            )
        raise RecordError(cause, line.number)
    return dict(zip(indices, map(Pile, piles), strict=False))


def _read_pass_count(line: LayoutLine | None, form: Form) -> int:
    values = [str(number) for number in range(1, form.pass_limit + 1)]
    if line and line.value not in (*values, ""):
        if form.pass_limit > 1:
            # Translators: A pass is one time through the stock.
            cause = lazy_gettext(
                "the pass is from 1 to {limit}, not '{text}'",
                limit=form.pass_limit,
                text=line.value,
            )
        else:
            # Translators: A pass is one time through the stock.
            cause = lazy_gettext("{game} does not count passes", game=form.game.title)
        raise RecordError(cause, line.number)
    return int(line.value) - 1 if line and line.value else 0


def _add_played_cards(
    piles: dict[int, Pile], missing_cards: list[Card], sections: Sections, form: Form
) -> None:
    """Put `missing_cards` at the bottom of the discards or foundation in `piles`.

    Raise `RecordError` if they cannot have been played, or are more likely a typing mistake.
    """
    game, index = form.game, len(form.game.slots) - 1
    lengths = [len(line.cards) for line in sections.tableau]
    has_gap = any(entry.card is None for line in sections.tableau for entry in line.entries)
    played_cards = (*missing_cards, *piles.get(index, Pile()).cards)
    # One missing card is a typing mistake, unless a gap shows where it was.
    is_plausible = not form.is_building and (has_gap or len(missing_cards) > 1)
    if game.has_pair_moves:
        if unpaired_cards := _find_unpaired_cards(played_cards, game):
            is_plausible, is_listed = False, not missing_cards
            if is_listed or len(unpaired_cards) <= _MAX_TYPO_COUNT < len(missing_cards):
                names = format_card_list(_list_alike_cards(unpaired_cards, played_cards))
                raise RecordError(
                    lazy_gettext(
                        "the cards that are gone do not pair up; look at {cards}", cards=names
                    )
                )
    elif isinstance(game, AdjacentRankGame):
        if missing_cards and Role.STOCK not in sections.piles:
            raise RecordError(
                lazy_gettext(
                    "the stock is missing; if it is empty, write '{example}'", example="Stock: --"
                )
            )
        # Each card from the stock starts one run of adjacent ranks.
        stock_index = form.get_piles(Role.STOCK)[0]
        stock_size = len(piles.get(stock_index, Pile()).cards)
        run_count = 1 + len(form.dealt_position.piles[stock_index].cards) - stock_size
        is_plausible &= (
            lengths != form.line_lengths and _count_rank_groups(played_cards, game) <= run_count
        )
    if missing_cards and not is_plausible:
        raise _make_missing_cards_error(missing_cards, sections, form)
    if missing_cards:
        piles[index] = Pile(played_cards)


def _find_unpaired_cards(cards: tuple[Card, ...], game: Game) -> list[Card]:
    """Return the `cards` that are left after discarding as many as possible."""
    if game.is_match(game.deck[0], game.deck[1]) and len(cards) > 2:  # Suits pair too.
        return list(cards[: len(cards) % 2])
    unpaired_cards: list[Card] = []
    for card in cards:
        if partner := next((other for other in unpaired_cards if game.is_match(card, other)), None):
            unpaired_cards.remove(partner)
        elif card.rank != KING or game.is_match(card, card):
            unpaired_cards.append(card)
    return unpaired_cards


def _count_rank_groups(cards: tuple[Card, ...], game: AdjacentRankGame) -> int:
    """Return the number of groups of consecutive ranks among `cards`."""
    ranks = {card.rank for card in cards}
    if game.has_wraparound and KING in ranks:
        return sum(rank - 1 not in ranks for rank in ranks - {ACE})
    return sum(rank - 1 not in ranks for rank in ranks)


def _list_alike_cards(samples: list[Card], cards: tuple[Card, ...]) -> list[Card]:
    return [card for card in cards if card.rank in {sample.rank for sample in samples}]


def _make_missing_cards_error(cards: list[Card], sections: Sections, form: Form) -> RecordError:
    """Name `cards`, and the line that lacks them if only one is shorter than at the deal."""
    sizes = list(zip(sections.tableau, form.line_lengths, strict=False))
    if stock := sections.piles.get(Role.STOCK):
        sizes.append((stock, len(form.dealt_position.piles[form.get_piles(Role.STOCK)[0]].cards)))
    match [(line, size) for line, size in sizes if len(line.cards) != size]:
        case [(line, size)] if size - len(line.cards) == len(cards):
            return RecordError(describe_card_shortage(len(line.cards), size, cards), line.number)
    deck_size = len(form.game.deck)
    cause = lazy_ngettext(
        "the table has only {count} card of {total}",
        "the table has only {count} cards of {total}",
        deck_size - len(cards),
        total=deck_size,
    )
    return RecordError(add_missing_cards(cause, cards))


def _make_deal(piles: list[Pile], pass_count: int, form: Form) -> Deal:
    game, dealt = form.game, form.dealt_position
    faces = Position(tuple(piles)).cards
    if not pass_count and _get_shape(piles) == _get_shape(list(dealt.piles)):
        faces_by_dealt_card = dict(zip(dealt.cards, faces, strict=True))
        cards = number_copies(faces_by_dealt_card[card] for card in game.deck)
        deals = map(game.make_numbered_deal, iter_candidate_numbers(cards, game.deck))
        return next((deal for deal in deals if deal.cards == cards), Deal(cards))
    remaining_cards = iter(cards := number_copies(faces))
    piles = [pile._replace(cards=tuple(islice(remaining_cards, len(pile.cards)))) for pile in piles]
    seen_indices = form.get_piles(Role.STOCK) + form.get_piles(Role.WASTE) if pass_count else []
    seen_cards = frozenset(card for index in seen_indices for card in piles[index].cards)
    return Deal(cards, start=Position(tuple(piles), pass_count, seen_cards=seen_cards))


def _get_shape(piles: list[Pile]) -> list[tuple[int, int]]:
    return [(len(pile.cards), pile.hidden_count) for pile in piles]
