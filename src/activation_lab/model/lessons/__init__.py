"""Lessons and assignments as data, and the numbers that they read."""
