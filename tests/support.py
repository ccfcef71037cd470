"""Test helpers that build sessions and positions, and run the command."""

import random
import subprocess
import sys

from montecarlo.engine.notation import parse_card
from montecarlo.engine.position import Pile, Position
from montecarlo.engine.session import Session
from montecarlo.games import DEFAULT_GAME, GAMES
from montecarlo.records.lenient_parser import parse_record
from tests.conftest import ROOT


def parse_session(text):
    return parse_record(text, GAMES, DEFAULT_GAME)


def make_grid_position(game, grid, stock=""):
    """Return a Monte Carlo position. In `grid`, "--" is a gap; `stock` has the next card first."""
    cells = [() if name == "--" else (parse_card(name),) for name in grid.split()]
    cells += [()] * (game.cell_count - len(cells))
    stock_cards = tuple(map(parse_card, reversed(stock.split())))
    discards = tuple(card for card in game.deck if (card,) not in cells and card not in stock_cards)
    hidden_count = 0 if game.has_open_stock else len(stock_cards)
    return Position((*map(Pile, cells), Pile(stock_cards, hidden_count), Pile(discards)))


def format_grid(game, position):
    return " ".join(str(card or "--") for card in game.get_grid(position))


def play_random_moves(game, deal_number, max_moves, seed=0):
    """Return a session after up to `max_moves` random legal moves."""
    session = Session(game, game.make_numbered_deal(deal_number))
    rng = random.Random(seed)
    while session.cursor < max_moves and (moves := session.get_legal_moves()):
        session.play_move(rng.choice(moves))
    return session


def make_lost_session(deal_number, game_id="monte-carlo"):
    """Return the session after always playing the first legal move. Pass a deal that this loses."""
    session = parse_session(f"game: {game_id}\ndeal: {deal_number}")
    while moves := session.get_legal_moves():
        session.play_move(moves[0])
    return session


def run_cli(*arguments, **options):
    """Run main.py with `arguments` in a subprocess, and return the `CompletedProcess`."""
    command = [sys.executable, ROOT / "main.py", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
