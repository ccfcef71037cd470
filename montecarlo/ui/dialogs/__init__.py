"""Modal dialogs, which cover the table until they are closed."""
