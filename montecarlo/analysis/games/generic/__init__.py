"""Games that need only parameters for the generic search."""

from montecarlo.analysis.search.generic import GenericAnalyzer

__all__ = ["GenericAnalyzer"]
