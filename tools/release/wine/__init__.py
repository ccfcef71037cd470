"""Runs the Windows build on Linux, under Wine."""
