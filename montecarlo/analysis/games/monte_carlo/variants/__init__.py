"""Analysis that is specific to one Monte Carlo variant."""
