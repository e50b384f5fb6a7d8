"""A place in a list of tokens."""

from .tokens import FormulaError, Token, nesting, shortened

_MISPLACED = {
    ")": "This bracket was never opened.",
    ",": "A comma only separates a function’s arguments. Write decimals with a point, as in 0.5.",
    "=": "'=' does not belong here. To compare, write ==.",
}


class Cursor:
    def __init__(self, text: str, found: list[Token], end: int) -> None:
        self.text, self.tokens, self.place = text, [*found, Token("end", "", end, end)], 0

    @property
    def next(self) -> Token:
        return self.tokens[self.place]

    @property
    def last(self) -> Token:
        return self.tokens[self.place - 1]

    @property
    def touching(self) -> bool:
        """Whether nothing, not even a space, stands before the next token."""
        return self.last.end >= self.next.start

    def ahead(self, count: int) -> Token:
        return self.tokens[min(self.place + count, len(self.tokens) - 1)]

    def take(self, *kinds: str) -> Token | None:
        token = self.next
        if token.kind not in kinds:
            return None
        self.place += 1
        return token

    def skip(self, *kinds: str) -> None:
        while self.take(*kinds):
            pass

    def take_all(self, *texts: str) -> bool:
        """Takes these tokens if they come next. A bracket stands for any of its kind."""
        coming = self.tokens[self.place : self.place + len(texts)]
        found = tuple(each.text if each.kind == "number" else each.kind for each in coming) == texts
        self.place += len(texts) if found else 0
        return found

    def at_doubled_bracket(self) -> bool:
        """Whether one pair of brackets holds nothing but another, as in {(0, x)}."""
        if not self.next.kind == self.ahead(1).kind == "(":
            return False
        depths = nesting(self.tokens[self.place :])
        return 0 in depths and depths.index(0) == depths.index(1, 1) + 1

    def unexpected(self) -> FormulaError:
        token = self.next
        written = shortened(self.text[token.start : token.end])
        if token.kind == "number":
            return token.error(f"An operator such as * is missing before {written}.")
        if token.kind == "end":
            return self.last.error("The formula stops too soon.")
        return token.error(_MISPLACED.get(written, f"'{written}' does not belong here."))
