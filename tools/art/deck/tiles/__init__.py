"""The Mahjong tiles."""
