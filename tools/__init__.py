"""Scripts that check, measure and build the game. Run them as `python -m tools.NAME`."""
