"""What one network does to its inputs, as the Network page shows it."""
