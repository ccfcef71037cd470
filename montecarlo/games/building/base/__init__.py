"""Base classes and layout helpers of the building games."""
