"""Monte Carlo Solitaire."""

TITLE = "Monte Carlo Solitaire"
__version__ = "1.2.0"
