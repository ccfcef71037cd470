"""Games of matching and discarding."""
