"""Tables, the built-in data sets, and their preparation for training."""
