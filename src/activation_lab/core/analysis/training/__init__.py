"""How a run is going, and why it fails."""
