"""Parsing of user-supplied records: typed, pasted from a chat, or saved by another program."""
