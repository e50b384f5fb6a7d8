"""Assignments in the window: typed answers, a handout’s panel, and the teacher’s commands."""
