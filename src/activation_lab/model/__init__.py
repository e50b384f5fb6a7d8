"""What the user has set up, as frozen values."""
