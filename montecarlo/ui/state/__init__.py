"""UI state shared by the modes: games, the mode stack, jobs and messages. Nothing here draws."""
