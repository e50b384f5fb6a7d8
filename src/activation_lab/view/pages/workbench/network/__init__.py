"""The network diagram, and the views of its numbers."""
