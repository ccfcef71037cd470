"""Tools that generate the shipped data and the documented figures."""
