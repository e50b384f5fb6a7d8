"""From text to a sheet of columns (`reading`), and from a sheet to a table to learn from (`selection`)."""
