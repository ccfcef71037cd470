"""Card layout, animation and gesture interpretation. Nothing here imports pygame."""
