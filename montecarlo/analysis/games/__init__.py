"""The analyzers, search models and weights of individual games."""
