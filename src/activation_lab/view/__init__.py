"""Widgets. They draw what the lower layers compute."""
