"""What happens when the app meets an error that nobody foresaw."""

import faulthandler


def report_unexpected_errors() -> None:
    faulthandler.enable()
