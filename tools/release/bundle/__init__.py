"""Builds a PyInstaller bundle, which runs without an installed Python."""
