"""A page is named panels, and a rule that arranges them for the room there is."""
