"""The main page: the function, its derivative, the sliders and live training."""
