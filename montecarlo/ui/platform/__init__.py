"""Interfaces to SDL, audio, file choosers and the operating system."""
