"""The twelve double-ended court figures."""
