"""Games in progress, results, settings and training progress, in SQLite.

See docs/development/storage.md.
"""
