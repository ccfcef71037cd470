"""The entry points for parsing a user-supplied record. `docs/manual/records.md` lists its forms."""

import re
from collections.abc import Mapping
from typing import BinaryIO

from montecarlo.engine.game import Game
from montecarlo.engine.notation import RecordError, parse_card
from montecarlo.engine.session import Session
from montecarlo.engine.slots import Role
from montecarlo.i18n import lazy_gettext, lazy_ngettext
from montecarlo.records.field_parser import ParsedText, parse_fields
from montecarlo.records.format import (
    CHECKSUM_PREFIX,
    MAX_MOVES,
    Field,
    add_line_to_errors,
    make_checksum_line,
    parse_deal_fields,
    play_moves,
)
from montecarlo.records.game_lookup import GameLookup
from montecarlo.records.keys import DEAL_NUMBER, NUMBER_LIST
from montecarlo.records.layouts.detection import detect_game
from montecarlo.records.layouts.forms import BASE_IDS
from montecarlo.records.layouts.reader import read_layout
from montecarlo.records.layouts.scanner import Entry, LayoutLine, extract_layout, normalize_cards
from montecarlo.records.normalization import decode_bytes, normalize_text, strip_comments
from montecarlo.records.standard_notation import play_freecell_moves

MAX_BYTES = 1_000_000
FREECELL_ID = "freecell"  # The default game for a Microsoft deal number.
_MAX_LINES = MAX_MOVES + 5_000
_BARE_DEAL = re.compile(rf"\s*+{DEAL_NUMBER}{NUMBER_LIST}")  # A list is rejected later, by name.


def load_record(
    file: BinaryIO,
    games: Mapping[str, Game],
    default: Game,
    *,
    active_game: Game | None = None,
    is_game_requested: bool = False,
) -> Session:
    """Decode `file` and parse it like `parse_record`. An oversized file is not read to its end.

    If `is_game_requested`, a layout that names no game is one of `default`, whatever its shape.
    """
    data = file.read(MAX_BYTES + 1)
    _check_size(data)
    text = decode_bytes(data + file.read())
    return _parse_text(text, games, default, active_game, is_game_requested=is_game_requested)


def parse_record(
    text: str, games: Mapping[str, Game], default: Game, *, active_game: Game | None = None
) -> Session:
    """Return the session after the last move in `text`, or raise `RecordError` with the cause.

    `default` is the game of a record that names none. `active_game`, if given, is the game of a
    text that is only a deal number, and of a layout that fits it.
    """
    _check_size(text.encode(errors="replace"))
    return _parse_text(text, games, default, active_game, is_game_requested=False)


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES and not data.startswith(CHECKSUM_PREFIX.encode()):
        raise RecordError(lazy_gettext("the record is over 1 MB"))


def _parse_text(
    raw_text: str,
    games: Mapping[str, Game],
    default: Game,
    active_game: Game | None,
    *,
    is_game_requested: bool,
) -> Session:
    text, lookup = normalize_cards(normalize_text(raw_text)), GameLookup(games)
    if _BARE_DEAL.fullmatch(text):
        text, default = f"deal: {text.strip()}", active_game or default
    layout, body = extract_layout(strip_comments(text))
    if len(raw_text) <= MAX_BYTES and len(re.findall(r"\S.*", body)) > _MAX_LINES:
        raise RecordError(
            lazy_ngettext(
                "a record has at most {count} line",
                "a record has at most {count} lines",
                _MAX_LINES,
            )
        )
    parsed = parse_fields(body, lookup, len(body) if CHECKSUM_PREFIX in raw_text else MAX_MOVES)
    fields = parsed.fields
    if not (layout or fields.keys() & {"deal", "cards"}):
        raise RecordError(
            lazy_gettext(
                "the record has no '{deal_key}' line and no '{cards_key}' line",
                deal_key="deal:",
                cards_key="cards:",
            )
        )
    if layout and "cards" in fields:
        raise RecordError(
            lazy_gettext("'{key}' is given twice", key="cards"), fields["cards"].line_number
        )
    titles = _list_titles(parsed, text, layout)
    if "deal" in fields and fields["deal"].text.lower().lstrip("#").startswith("ms"):
        default = games[FREECELL_ID]
    elif layout and not ("game" in fields or is_game_requested):
        default = next(iter(lookup.find_titled_games(titles)), None) or detect_game(
            layout, active_game
        )
    game = _resolve_game(parsed, titles, text, lookup, default)
    if "cards" in fields:
        layout = _find_columns(fields["cards"], game)
    deal = parse_deal_fields(fields, game, read_layout(layout, game) if layout else None)
    session = Session(game, deal)
    if moves := fields.get("moves"):
        _check_move_count(session, moves, raw_text)
        if game.id == FREECELL_ID:
            return play_freecell_moves(session, moves)
        play_moves(session, moves)
    return session


def _find_columns(field: Field, game: Game) -> list[LayoutLine]:
    """Return `field` as a layout if its line lengths can only mean a column to a line."""
    lines = [line for line in field.lines if line.tokens]
    lengths = [len(line.tokens) for line in lines]
    piles = zip(game.slots, game.deal_cards(game.deck).piles, strict=True)
    heights = [len(pile.cards) for slot, pile in piles if slot.role is Role.COLUMN and pile.cards]
    row_lengths = [
        sum(height > row for height in heights) for row in range(max(heights, default=0))
    ]
    if (
        len(row_lengths) <= 1
        or not lengths[: len(heights)] == heights != row_lengths
        or (len(set(lengths[:-1])) <= 1 and lengths[-1] <= lengths[0])
    ):
        return []
    if game.base_id not in BASE_IDS:
        # Translators: Each line of text seems to hold one column of the table.
        cause = lazy_gettext(
            "these cards seem to be a column to a line; "
            "give them in the order dealt, a row to a line"
        )
        raise RecordError(cause, field.line_number)
    layout = []
    for number, tokens in lines:
        with add_line_to_errors(number):
            entries = [Entry(parse_card(token).face, number) for token in tokens]
        layout.append(LayoutLine(number, "", entries))
    return layout


def _resolve_game(
    parsed: ParsedText, titles: list[str], text: str, lookup: GameLookup, default: Game
) -> Game:
    game_field, variant_field = parsed.fields.get("game"), parsed.fields.get("variant")
    remarks = [line.text for line in parsed.remarks]
    is_variant_fixed = False
    if game_field:
        with add_line_to_errors(game_field.line_number):
            game = lookup.get_game(game_field.text)
            is_variant_fixed = lookup.specifies_variant(game_field.text)
            if not (variant_field or is_variant_fixed):
                lookup.check_variant(game, remarks)
    else:
        game = lookup.infer_game(titles, remarks + re.findall("#.*", text), text, default)
    if not variant_field:
        return game
    with add_line_to_errors(variant_field.line_number):
        variant = lookup.get_variant(game, variant_field.text)
        if is_variant_fixed and variant != game:
            raise RecordError(
                lazy_gettext(
                    "the variant is {variant}, but the game is {game}",
                    variant=variant.variant,
                    game=game.title,
                )
            )
    return variant


def _list_titles(parsed: ParsedText, text: str, layout: list[LayoutLine]) -> list[str]:
    """Return the remarks and comments above the first key or card, like Markdown's "# FreeCell"."""
    numbers = [field.line_number for field in parsed.fields.values()]
    first_number = min(numbers + [line.number for line in layout])
    head = "\n".join(text.split("\n")[: first_number - 1])
    titles = [line.text for line in parsed.remarks if line.number <= first_number]
    return titles + re.findall("#.*", head)


def _check_move_count(session: Session, moves: Field, raw_text: str) -> None:
    """Raise `RecordError` for more than `MAX_MOVES`, unless `raw_text` has their checksum."""
    if len(moves.tokens) > MAX_MOVES and make_checksum_line(session, moves.tokens) not in raw_text:
        if CHECKSUM_PREFIX in raw_text:
            cause = lazy_ngettext(
                "a record has at most {count} move, "
                "and this long one has been changed since it was saved",
                "a record has at most {count} moves, "
                "and this long one has been changed since it was saved",
                MAX_MOVES,
            )
        else:
            cause = lazy_ngettext(
                "a record has at most {count} move", "a record has at most {count} moves", MAX_MOVES
            )
        raise RecordError(cause, moves.line_number)
