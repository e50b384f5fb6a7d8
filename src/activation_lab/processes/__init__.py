"""Running jobs in child processes, which load no Qt."""
