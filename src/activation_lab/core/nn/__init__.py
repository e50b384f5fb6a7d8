"""The network and how it learns. Start with layers.py, network.py and losses.py."""
