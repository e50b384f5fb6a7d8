"""Running the programs that a build needs."""

import subprocess
import sys


def run(*command, **options):
    """Stops the build if the program is missing or fails."""
    sys.stdout.flush()
    try:
        subprocess.run(command, check=True, **options)
    except FileNotFoundError:
        sys.exit(f"The build needs {command[0]}, which was not found. See docs/install.md.")
    except subprocess.SubprocessError as error:
        sys.exit(f"The build stopped. {error}")
