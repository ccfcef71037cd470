"""The window's modes: playing, review, solution playback and training."""
