"""Games that play themselves."""
