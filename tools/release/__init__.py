"""Tools that build and test the release artifacts."""
