"""Converts the icon to the raster formats that Windows and macOS require."""

from pathlib import Path

import pygame
from PIL import Image


def convert_icon(svg_path: Path, output_path: Path) -> None:
    """Rasterize `svg_path` to `output_path`, in the format that its suffix names."""
    surface = pygame.image.load_sized_svg(svg_path, (1024, 1024))
    Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA")).save(output_path)
