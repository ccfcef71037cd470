"""Benchmarks of latency, memory and solver speed. docs/development/performance.md has the
results.
"""
