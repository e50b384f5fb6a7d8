"""The parts of a standalone build: what goes in, its icon, its licences, and what it needs from Linux."""
