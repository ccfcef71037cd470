"""The graphical interface. It has no game rules: it draws positions and maps gestures to moves."""
