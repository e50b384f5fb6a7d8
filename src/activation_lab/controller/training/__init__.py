"""Live training, and edits to the network and its data."""
