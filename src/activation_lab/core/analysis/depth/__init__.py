"""A signal and its gradient through many untrained layers."""
