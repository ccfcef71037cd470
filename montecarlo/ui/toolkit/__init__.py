"""Rendering, controls and geometry that are independent of the game being played."""
