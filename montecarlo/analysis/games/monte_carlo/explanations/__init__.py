"""Player-facing explanations of Monte Carlo hints and mistakes."""
