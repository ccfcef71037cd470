"""Save screenshots of the six famous games under each display setting, and print rank heights."""

from argparse import ArgumentParser
from itertools import groupby, product
from pathlib import Path
from tempfile import TemporaryDirectory

from montecarlo.engine.cards import Card
from montecarlo.engine.position import Pile
from montecarlo.engine.session import Session
from montecarlo.engine.slots import Role
from montecarlo.games import GAMES
from montecarlo.ui.toolkit.suit_colors import get_suit_color
from tools.harness.window_driver import WindowDriver

FAMOUS_GAME_IDS = ("klondike", "freecell", "spider", "pyramid", "golf", "tripeaks")
# (face down, face up). Klondike's and FreeCell's are the longest that the rules allow.
LONG_COLUMNS = {"klondike": (6, 13), "freecell": (0, 19), "spider": (5, 20)}
_DEAL_NUMBER = 617
_DEFAULT_SETTINGS = {"text_size": "normal", "faces": "classic", "left_handed": False}
_SETTINGS: dict[str, dict[str, object]] = {
    "Small": {"text_size": "small"},
    "Normal": {},
    "Large": {"text_size": "large"},
    "Largest": {"text_size": "largest"},
    "Large print": {"faces": "large print"},
    "Largest, Large print": {"text_size": "largest", "faces": "large print"},
    "Left-handed": {"left_handed": True},
}
_INDEX_SIZE = (0.3, 0.34)  # The corner that is searched for the rank, as fractions of the card.
_MAX_COLOR_DISTANCE = 150  # From the suit's color, summed over red, green and blue.


def make_session(game_id: str, *, has_long_column: bool) -> Session:
    """Return the deal, with its last column replaced by a long one if `has_long_column`."""
    game = GAMES[game_id]
    session = Session(game, game.make_numbered_deal(_DEAL_NUMBER))
    if has_long_column:
        face_down_count, face_up_count = LONG_COLUMNS[game_id]
        cards = session.deal.cards[-face_down_count - face_up_count :]
        piles = []
        for pile in session.position.piles:
            kept = tuple(card for card in pile.cards if card not in cards)
            is_face_down = pile.hidden_count == len(pile.cards)
            piles.append(Pile(kept, min(pile.hidden_count, max(len(kept) - (not is_face_down), 0))))
        index = max(index for index, slot in enumerate(game.slots) if slot.role is Role.COLUMN)
        piles[index] = Pile(cards, face_down_count)
        session.positions[0] = session.position._replace(piles=tuple(piles))
    return session


def measure_rank_heights(driver: WindowDriver) -> dict[Card, int]:
    """Return the height in pixels of what shows of the rank on each card that another covers.

    If no face-up card is covered, return the heights on the uncovered ones.
    """
    table, screen = driver.app.table, driver.screen
    boxes = {
        card: table.card_layout.get_card_box(transform).scale_by(table.layout.scale)
        for card, transform in table.animator.final_transforms.items()
        if transform.face
    }
    covered_heights, uncovered_heights = dict[Card, int](), dict[Card, int]()
    for order, (card, box) in enumerate(boxes.items()):
        covering_boxes = list(filter(box.get_overlap_area, list(boxes.values())[order + 1 :]))
        covering_edges = [other.y for other in covering_boxes if other.y > box.y]
        bottom = min([box.y + box.h * _INDEX_SIZE[1], *covering_edges])
        color = get_suit_color(card.suit, driver.app.services.settings.suits)
        has_ink_by_row = (
            any(
                sum(abs(a - b) for a, b in zip(screen.get_at((x, y)), color[:3], strict=False))
                < _MAX_COLOR_DISTANCE
                for x in range(round(box.x + box.w * 0.06), round(box.x + box.w * _INDEX_SIZE[0]))
            )
            for y in range(round(box.y) + 1, round(bottom))
        )
        runs = [len(list(rows)) for has_ink, rows in groupby(has_ink_by_row) if has_ink]
        (covered_heights if covering_boxes else uncovered_heights)[card] = max(runs, default=0)
    return covered_heights or uncovered_heights


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("output_directory", type=Path)
    parser.add_argument("--size", default="1366x768")
    options = parser.parse_args()
    options.output_directory.mkdir(parents=True, exist_ok=True)
    width, height = map(int, options.size.split("x"))
    print("| Game |", " | ".join(_SETTINGS), "|\n|---|" + "--:|" * len(_SETTINGS))
    for game_id, has_long_column in product(FAMOUS_GAME_IDS, (False, True)):
        if has_long_column and game_id not in LONG_COLUMNS:
            continue
        session, heights = make_session(game_id, has_long_column=has_long_column), []
        row_name = str(session.game.name) + ", long column" * has_long_column
        with (
            TemporaryDirectory() as data_directory,
            WindowDriver(Path(data_directory), session, (width, height), tips=3) as driver,
        ):
            for name, settings in _SETTINGS.items():
                driver.app.services.change_settings(**_DEFAULT_SETTINGS | settings)
                driver.window.handle_state_change()
                driver.wait_until_idle()
                file_name = "-".join(f"{row_name} {name}".lower().replace(",", "").split())
                driver.save_screenshot(options.output_directory / f"{file_name}.png")
                heights.append(min(measure_rank_heights(driver).values()))
        print("|", row_name, "|", " | ".join(map(str, heights)), "|")


if __name__ == "__main__":
    main()
