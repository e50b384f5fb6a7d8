"""The Depth page's calculations."""
