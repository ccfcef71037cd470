"""Stress tests: corruption, disk errors, crashes and random input."""
