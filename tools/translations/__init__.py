"""Extracts the messages, and updates, checks and compiles the catalogues in `po/`."""
