"""Opening, saving and autosaving the user's work."""
