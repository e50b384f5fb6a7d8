"""Compare: which activation is better here?"""
