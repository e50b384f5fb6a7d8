"""The Compare page's race."""
