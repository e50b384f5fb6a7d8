"""Measurements of functions, networks and runs. They return facts, never sentences."""
