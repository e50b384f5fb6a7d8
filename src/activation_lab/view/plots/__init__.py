"""Plots that pages share, and the marks they are drawn with."""
