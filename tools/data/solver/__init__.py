"""Measurements of Monte Carlo's solver, hints and deals, as reported in
docs/development/solver.md.
"""
