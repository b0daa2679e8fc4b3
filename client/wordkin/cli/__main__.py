import sys

from wordkin.cli import main

sys.exit(main())
