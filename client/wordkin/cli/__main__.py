import sys

from wordkin.cli import run

sys.exit(run())
