"""State, undo and background work: Qt without widgets."""
