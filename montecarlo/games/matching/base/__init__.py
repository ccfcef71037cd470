"""Base classes of the matching games."""
