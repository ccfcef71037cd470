"""Random positions that are small enough to be searched without pruning."""

from dataclasses import replace
from random import Random

from montecarlo.engine.cards import DECK, KING
from montecarlo.engine.game import apply_move
from montecarlo.engine.position import Pile, Position
from montecarlo.engine.slots import Role
from montecarlo.games import GAMES
from montecarlo.games.building.base.building import BuildingGame
from montecarlo.games.building.base.tableau import make_column_slot, make_top_row_layout
from montecarlo.games.matching.golf import Golf


def make_small_game(game_id, ranks, columns, cells=0, **rules):
    """Return the building game `game_id` with fewer ranks, columns and cells."""
    game = GAMES[game_id]
    other_slots = [slot for slot in game.slots if slot.role in (Role.STOCK, Role.WASTE)]
    other_slots += [slot for slot in game.slots if slot.role is Role.FREE_CELL][:cells]
    return replace(
        game,
        id=f"{game_id}/{ranks}/{columns}/{cells}/{rules}",
        deck=tuple(card for card in DECK if card.rank < ranks or card.rank == KING),
        initial_heights=(1,) * columns,
        layout=make_top_row_layout(make_column_slot(1), columns, other_slots),
        **rules,
    )


CLEARING_GAME_IDS = ["golf", "golf/wrap", "tripeaks", "christmas-trees"]
CLEARING_GAME_IDS += ["pyramid/classic", "pyramid/relaxed", "old-friend"]
SMALL_GAMES = {name: GAMES[name] for name in CLEARING_GAME_IDS} | {
    "draw three": make_small_game("klondike/draw-three", 6, 3),
    "draw one": make_small_game("klondike/draw-one", 7, 3),
    "draw one, one pass": make_small_game("klondike/draw-one", 5, 3, pass_limit=1),
    "draw three, two passes": make_small_game("klondike/vegas", 5, 3, pass_limit=2),
    "one cell": make_small_game("freecell", 6, 4, cells=1),
    "two cells": make_small_game("freecell", 6, 3, cells=2),
}


def make_small_position(game, seed):
    """Return a random layout after a few random moves, both determined by `seed`."""
    rng = Random(seed)
    make_piles = _make_building_piles if isinstance(game, BuildingGame) else _make_clearing_piles
    piles = make_piles(game, rng)
    position = Position(tuple(piles.get(index, Pile()) for index in range(len(game.slots))))
    for _ in range(rng.randrange(12 if isinstance(game, BuildingGame) else 4)):
        if moves := game.get_legal_moves(position):
            position = apply_move(game, position, rng.choice(moves))
    return position


def _make_building_piles(game, rng):
    suits = [sorted(card for card in game.deck if card.suit == ace.suit) for ace in game.aces]
    foundation_piles = [suit[: rng.randrange(len(suit) - 2)] for suit in suits]
    piles = {
        pile: Pile(tuple(foundation_cards))
        for pile, foundation_cards in zip(game.foundations, foundation_piles, strict=True)
    }
    cards = [
        card
        for card in game.deck
        if not any(card in foundation_cards for foundation_cards in foundation_piles)
    ]
    rng.shuffle(cards)
    if game.talon:
        count = rng.randrange(9)
        piles[game.talon.stock_index], cards = Pile(tuple(cards[:count]), count), cards[count:]
    assignments = [rng.choice(game.columns) for _ in cards]
    for pile_index in set(assignments):
        column_cards = tuple(
            card
            for card, assigned_index in zip(cards, assignments, strict=True)
            if assigned_index == pile_index
        )
        piles[pile_index] = Pile(
            column_cards, len(column_cards) - 1 if game.only_top_face_up else 0
        )
    return piles


def _make_clearing_piles(game, rng):
    """Return piles of a few matching ranks, in the tableau slots that are cleared last."""
    opening = game.deal_cards(game.deck)
    stock = game.talon.stock_index % len(game.slots)
    heights = [len(pile.cards) for pile in opening.piles[:stock]]
    tableau_size = rng.randrange(5, 11)
    while sum(heights) > tableau_size:
        piles = [pile for pile, height in enumerate(heights) if height]
        heights[rng.choice([p for p in piles if not set(game.covering_piles[p]) & set(piles)])] -= 1
    if isinstance(game, Golf):
        cards = rng.sample(
            [c for c in game.deck if c.rank % KING <= 4], tableau_size + rng.randrange(4, 9)
        )
        last_pile = (cards.pop(),)
    else:
        low_cards = rng.sample([card for card in game.deck if card.rank <= 3], rng.randrange(5, 9))
        cards = [*low_cards, *(low._replace(rank=KING - low.rank) for low in low_cards)]
        cards += [card for card in game.deck if card.rank == KING][: rng.randrange(3)]
        last_pile = tuple(card for card in game.deck if card not in cards)
        rng.shuffle(cards)
    piles = {p: Pile(tuple(cards.pop() for _ in range(height))) for p, height in enumerate(heights)}
    hidden = max(0, len(cards) - game.talon.is_top_face_up)
    return piles | {stock: Pile(tuple(cards), hidden), len(game.slots) - 1: Pile(last_pile)}
