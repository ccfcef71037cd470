"""Draws the cards, the Mahjong tiles and the application icon as SVG; see docs/development/deck.md.

Functions named `draw_*` return SVG markup. Shapes are passed to them as SVG path data.
"""
