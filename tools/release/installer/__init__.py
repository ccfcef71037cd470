"""Builds the Windows installer with NSIS."""
