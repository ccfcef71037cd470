"""Tools that generate the card images, sounds and screenshots."""
