"""Sampling and framing a function's curve."""
