"""What a map shows in its place when the data is pictures."""
