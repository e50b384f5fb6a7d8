"""What a figure, an animation or a notebook's display shows."""
