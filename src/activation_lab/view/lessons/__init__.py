"""The lesson panel, and how it takes hold of the window."""
