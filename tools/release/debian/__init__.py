"""Builds the Debian package of the Linux bundle."""
