"""Figures and values for slides and reports."""
