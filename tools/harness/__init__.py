"""Window drivers and Xvfb helpers, used by both tools and tests."""
