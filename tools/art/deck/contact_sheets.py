"""Contact sheets for visual inspection of the deck, rendered with the game's SVG loader."""

import io
import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from montecarlo.ui.toolkit.suit_colors import recolor_svg
from tools.art.color_vision import DEFICIENCY_MATRICES, simulate_deficiency
from tools.art.deck.blank_card import HEIGHT, WIDTH
from tools.art.deck.catalog import CARD_NAMES, draw_all_files
from tools.art.deck.tiles.blank_tile import FACE_HEIGHT, FACE_WIDTH, SIDE_HEIGHT, SIDE_WIDTH

FELT = "#0f4a37"
CARD_HEIGHTS = (90, 160, 400)
TILE_HEIGHTS = (60, 90, 300)
# The fraction of a card that shows in the tightest column, and in a row.
TOP_STRIP, LEFT_STRIP = 0.22, 0.3


def render_svg(svg: str, height: int) -> Image.Image:
    """Rasterize `svg` as the game does, to fit a card `height` pixels high."""
    size = round(height * WIDTH / HEIGHT), height
    surface = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)
    return Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))


def _compose_sheet(images: list[tuple[Image.Image, int, int]], margin: int) -> Image.Image:
    """Paste `images`, each (image, left, top), onto a felt background in order."""
    width = max(x + image.width for image, x, _ in images)
    height = max(y + image.height for image, _, y in images)
    sheet = Image.new("RGB", (width + 2 * margin, height + 2 * margin), FELT)
    for image, x, y in images:
        sheet.paste(image, (margin + x, margin + y), image)
    return sheet


def render_contact_sheet(svgs: list[str], height: int, columns: int = 13) -> Image.Image:
    gap = height // 12
    dx, dy = round(height * WIDTH / HEIGHT) + gap, height + gap
    images = [
        (render_svg(svg, height), index % columns * dx, index // columns * dy)
        for index, svg in enumerate(svgs)
    ]
    return _compose_sheet(images, gap)


def render_fans(hands: list[list[str]], height: int) -> Image.Image:
    """Render each hand as a column and as a row, overlapping as tightly as in play."""
    dy, dx = round(height * TOP_STRIP), round(height * WIDTH / HEIGHT * LEFT_STRIP)
    images = []
    for hand_index, hand in enumerate(hands):
        for index, svg in enumerate(hand):
            image = render_svg(svg, height)
            images.append((image, hand_index * height, index * dy))
            images.append((image, len(hands) * height + index * dx, hand_index * 5 * dy))
    return _compose_sheet(images, height // 12)


def render_turtle(tiles: list[str], height: int) -> Image.Image:
    """Render the stepped center of the turtle layout, to show whether its layers are distinct."""
    scale = height / HEIGHT
    faces = cycle(random.Random(0).sample([render_svg(svg, height) for svg in tiles], len(tiles)))
    images = [
        (
            next(faces),
            round(scale * ((column + 6 - columns / 2) * FACE_WIDTH - level * SIDE_WIDTH)),
            round(scale * ((row + 4 - rows / 2) * FACE_HEIGHT - level * SIDE_HEIGHT)),
        )
        for level, (columns, rows) in enumerate([(12, 8), (6, 6), (4, 4), (2, 2), (1, 1)])
        for row in range(rows)
        for column in range(columns)
    ]
    return _compose_sheet(images, height // 4)


def _generate_sheets() -> Iterator[tuple[str, Image.Image]]:
    files = draw_all_files()
    standard = [files.pop(f"cards/{name}.svg") for name in CARD_NAMES]
    large = [files.pop(f"cards/large/{name}.svg") for name in CARD_NAMES]
    jokers = [files.pop("cards/JK.svg"), files.pop("cards/large/JK.svg")]
    large_tiles = [files.pop(name) for name in list(files) if "/large/tiles/" in name]
    tiles = [files.pop(name) for name in list(files) if "/tiles/" in name]
    for height in TILE_HEIGHTS:
        yield f"tiles-{height}", render_contact_sheet(tiles, height, columns=9)
        yield f"turtle-{height}", render_turtle(tiles[:-1], height)
        yield f"large-tiles-{height}", render_contact_sheet(large_tiles, height, columns=9)
    backs_and_icon = [svg for name, svg in files.items() if "/letters/" not in name]
    for height in CARD_HEIGHTS:
        yield f"deck-{height}", render_contact_sheet(standard + jokers + backs_and_icon, height)
        yield f"large-{height}", render_contact_sheet(large, height)
        yield (
            f"fans-{height}",
            render_fans([[jokers[0], *standard[::4]], [jokers[1], *large[::4]]], height),
        )
    recolored = [
        recolor_svg(svg, name[1], "four colours")
        for name, svg in zip(CARD_NAMES, standard, strict=True)
    ]
    both_color_schemes = render_contact_sheet(standard + recolored, CARD_HEIGHTS[0])
    yield "four-colour", both_color_schemes
    yield "greyscale", both_color_schemes.convert("L")
    for deficiency in DEFICIENCY_MATRICES:
        yield (
            deficiency,
            Image.fromarray(simulate_deficiency(np.asarray(both_color_schemes), deficiency)),
        )


def write_sheets(output_directory: Path) -> None:
    output_directory.mkdir(parents=True, exist_ok=True)
    for name, sheet in _generate_sheets():
        sheet.save(output_directory / f"{name}.png")
