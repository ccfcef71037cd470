"""The window, its event loop, commands and input routing."""
