"""The window's handles on its child processes."""
