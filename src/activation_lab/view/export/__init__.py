"""Figures and tables for slides and reports."""
