"""Export of everything that is stored to one file, and import of one by merging."""
