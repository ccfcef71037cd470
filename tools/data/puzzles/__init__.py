"""Generate and verify the puzzles, and find positions for the lessons."""
