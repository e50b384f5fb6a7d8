"""The function and its derivative, with their sliders."""
