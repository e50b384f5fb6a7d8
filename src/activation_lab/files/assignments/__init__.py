"""Assignments: a teacher’s lesson file, its handout, the hand-ins and their marks."""
