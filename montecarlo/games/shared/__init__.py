"""Helpers used by more than one family of games."""
