"""Search algorithms and heuristics that are shared between games."""
