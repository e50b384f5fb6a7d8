"""Every computed sentence and number format."""
