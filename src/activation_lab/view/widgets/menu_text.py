"""The user's own words in a menu."""

_LONGEST = 110


def as_menu_text(text: str) -> str:
    """As typed: a menu would take & for a mnemonic, and a tab for the start of a shortcut."""
    line = " ".join(text.split())
    return (line if len(line) <= _LONGEST else f"{line[:_LONGEST]}…").replace("&", "&&")
