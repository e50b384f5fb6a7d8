"""Typed answers, a student’s sitting of a handout, and marking in the background."""
