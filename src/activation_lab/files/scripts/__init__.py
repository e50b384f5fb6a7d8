"""A trained network as a short PyTorch or NumPy script. Start with script.py."""
