"""The manual, the keys and the glossary, in a window of their own."""
