"""Draws the table and the panels around it."""
