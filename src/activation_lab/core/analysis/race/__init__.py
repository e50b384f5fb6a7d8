"""Many runs summed up, over seeds and learning rates."""
