"""The parts of a standalone build: what goes in, its icon and licences, and each system's installer."""
