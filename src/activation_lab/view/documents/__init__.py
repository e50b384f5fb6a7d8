"""Bringing things into the window and keeping them: the File menu, dropping, pasting and the table preview."""
