"""The Network page: what the layers do, one view at a time."""
