"""The game record format, shared by storage, files, the clipboard and the command line.

This module writes records and parses their canonical form. `lenient_parser` parses user input.
"""

from binascii import crc32
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from montecarlo.engine.cards import DECK, Card, number_copies
from montecarlo.engine.deals import Deal, MicrosoftNumber, parse_deal_number
from montecarlo.engine.game import Game
from montecarlo.engine.notation import (
    RecordError,
    describe_card_shortage,
    find_missing_cards,
    format_game_line,
    parse_card,
    resolve_move,
    sanitize_text,
)
from montecarlo.engine.position import Move, Position
from montecarlo.engine.session import IllegalMoveError, Session
from montecarlo.i18n import lazy_gettext

KEYS = ("game", "variant", "deal", "cards", "moves")
MAX_MOVES = 20_000
CHECKSUM_PREFIX = "# A long game, with the check "
SUFFIX = ".patience"

_TOKENS_PER_LINE = 13


class Line(NamedTuple):
    """The tokens of one line, and its 1-based number."""

    number: int
    tokens: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.tokens)


class Field(NamedTuple):
    """The value of one record key. `line_number` is that of the key."""

    line_number: int
    lines: list[Line]

    @property
    def tokens(self) -> list[str]:
        return [token for line in self.lines for token in line.tokens]

    @property
    def text(self) -> str:
        return " ".join(self.tokens)


def format_record(session: Session, *, include_undone: bool = False) -> str:
    """Return the record of `session` up to its cursor, or to its end if `include_undone`."""
    cards, number, start = session.deal
    moves = [str(move) for move in (session.moves if include_undone else session.played_moves)]
    lines = [make_checksum_line(session, moves)] if len(moves) > MAX_MOVES else []
    lines += [format_game_line(session.game)]
    if start:
        from montecarlo.records.layouts.forms import Form  # Deferred to keep the launch fast.

        layout = Form(session.game).format_lines(start)
        lines += ["cards:", *(f"  {label}: {text}" for label, text in layout.items())]
    else:
        lines += [f"deal: {number}"] if number else _format_field("cards", cards)
    return "\n".join(lines + _format_field("moves", moves)) + "\n"


def parse_canonical_record(text: str, games: Mapping[str, Game]) -> Session:
    """Parse the output of `format_record`, of any length. Raise `RecordError` for other text."""
    fields: dict[str, Field] = {}
    lines: list[Line] = []
    for number, line in enumerate(text.splitlines(), 1):
        head, *tokens = line.split(" ")
        if (key := head.removesuffix(":")) in KEYS:
            fields[key] = Field(number, lines := [])
        elif (head or not fields) and not line.startswith(CHECKSUM_PREFIX):
            raise RecordError(lazy_gettext("line {line} is damaged", line=number))
        lines.append(Line(number, [*filter(None, tokens)]))
    game = games.get(fields["game"].text) if "game" in fields else None
    if not (game and fields.keys() & {"deal", "cards"}):
        # Translators: "Its": of a stored record.
        raise RecordError(lazy_gettext("its game or its deal is damaged"))
    is_layout = "cards" in fields and not fields["cards"].lines[0].tokens
    session = Session(
        game, _parse_layout(text, game) if is_layout else parse_deal_fields(fields, game)
    )
    if moves := fields.get("moves"):
        play_moves(session, moves)
    return session


def parse_deal(text: str, game: Game) -> Deal:
    """Return the deal of `game` whose plain or Microsoft number is `text`.

    Raise `ValueError` if the number is invalid.
    """
    return make_deal_from_number(parse_deal_number(text), game)


def make_deal_from_number(number: int, game: Game) -> Deal:
    """Return deal `number` of `game`.

    Raise `ValueError` for a `MicrosoftNumber` unless the game uses the standard deck.
    """
    if isinstance(number, MicrosoftNumber) and game.deck != DECK:
        raise ValueError(lazy_gettext("Microsoft's numbers are for games with the usual 52 cards"))
    return game.make_numbered_deal(number)


def make_checksum_line(session: Session, moves: list[str]) -> str:
    """Return a comment line with the CRC-32 of the game id, the cards and `moves`.

    A matching checksum exempts a record from the size limits. Replaying a long record takes
    seconds, and the checksum lets a corrupt one be rejected without replaying it.
    """
    payload = " ".join([session.game.id, *map(str, session.deal.cards), *moves])
    return f"{CHECKSUM_PREFIX}{crc32(payload.encode(errors='replace')):08x}"


def play_moves(
    session: Session, moves: Field, resolve: Callable[[str, Game, Position], Move] = resolve_move
) -> None:
    """Play `moves` in `session`. Raise `RecordError` with the line and number of a bad move."""
    for line_number, tokens in moves.lines:
        for token in tokens:
            try:
                session.play_legal_move(resolve(token, session.game, session.position))
            except (RecordError, IllegalMoveError) as error:
                # Translators: {move} is as the record has it, and {cause} is a whole clause.
                cause = lazy_gettext(
                    "line {line}, move {number} ({move}): {cause}",
                    line=line_number,
                    number=session.cursor + 1,
                    move=sanitize_text(token),
                    cause=error,
                )
                raise RecordError(cause) from None


@contextmanager
def add_line_to_errors(line_number: int) -> Iterator[None]:
    """Set `line_number` on a `RecordError` raised in the block."""
    try:
        yield
    except RecordError as error:
        raise RecordError(error.cause, line_number) from None


def parse_deal_fields(fields: dict[str, Field], game: Game, layout: Deal | None = None) -> Deal:
    """Return the deal given by the "deal" field, and by `layout` or else the "cards" field.

    Raise `RecordError` if either is invalid, or if they disagree.
    """
    given = layout or (Deal(_parse_deck(fields["cards"], game)) if "cards" in fields else None)
    if given and "deal" not in fields:
        return given
    field = fields["deal"]
    try:
        deal = parse_deal(field.text, game)
    except ValueError as error:
        cause = lazy_gettext(
            "'{text}' is no deal: {cause}", text=sanitize_text(field.text), cause=error
        )
        raise RecordError(cause, field.line_number) from None
    if given and (given.start or given.cards != deal.cards):
        cause = lazy_gettext(
            "these cards are not deal {number}; give '{deal_key}' or '{cards_key}', not both",
            number=deal.number,
            deal_key="deal",
            cards_key="cards",
        )
        raise RecordError(cause, fields.get("cards", field).line_number)
    return deal


def _parse_layout(text: str, game: Game) -> Deal:
    from montecarlo.records.layouts.reader import read_layout  # Deferred to keep the launch fast.
    from montecarlo.records.layouts.scanner import extract_layout

    if not (lines := extract_layout(text)[0]):
        # Translators: "Its": of a stored record.
        raise RecordError(lazy_gettext("its cards are damaged"))
    return read_layout(lines, game)


def _format_field(key: str, items: Sequence[object]) -> list[str]:
    """Return the lines of field `key`, each with up to `_TOKENS_PER_LINE` of `items`."""
    return [
        " ".join([" " if start else f"{key}:", *map(str, items[start : start + _TOKENS_PER_LINE])])
        for start in range(0, len(items), _TOKENS_PER_LINE)
    ]


def _parse_deck(field: Field, game: Game) -> tuple[Card, ...]:
    """Return the cards in `field`. Raise `RecordError` unless they are exactly `game.deck`."""
    cards: list[tuple[Card, int]] = []
    for line_number, tokens in field.lines:
        with add_line_to_errors(line_number):
            cards += ((parse_card(token).face, line_number) for token in tokens)
    if missing_cards := find_missing_cards(cards, game.deck):
        cause = describe_card_shortage(len(cards), len(game.deck), missing_cards)
        raise RecordError(cause, field.line_number)
    return number_copies(card for card, _ in cards)
