"""Games of building on columns and foundations."""
