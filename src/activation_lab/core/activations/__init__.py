"""The activation functions, their properties, softmax, and typed formulas."""
