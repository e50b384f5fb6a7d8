"""Typed formulas: text → tree → exact derivative → NumPy calls. The text is never run as code."""
