"""Cards, positions, the `Game` contract and sessions, which every game shares."""
