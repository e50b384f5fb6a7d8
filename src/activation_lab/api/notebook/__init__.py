"""How results look in a notebook. Start with display.py."""
