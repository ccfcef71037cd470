"""Base classes of the self-playing games."""
