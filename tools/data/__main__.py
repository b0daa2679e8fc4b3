"""Download the public gold data and build its sets: python -m tools.data DATA [SET ...]"""

import argparse
import sys
from pathlib import Path

from tools.data.build import build, write_credits
from tools.data.catalog import SETS
from tools.data.download import GITHUB


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tools.data", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder to fill")
    parser.add_argument("sets", nargs="*", help="build only the paths that start so, such as wordlists/test")
    parser.add_argument("--host", default=GITHUB, help="a mirror that serves HOST/owner/name")
    options = parser.parse_intermixed_args(arguments)
    for start in options.sets:
        if not any(one.path.startswith(start) for one in SETS):
            folders = ", ".join(sorted({one.path.split("/")[0] for one in SETS}))
            parser.error(f"no set's path starts with {start}. The folders are: {folders}")
    chosen = [one for one in SETS if one.path.startswith(tuple(options.sets) or "")]
    try:
        failed = build(chosen, options.data, options.host)
        write_credits(SETS, options.data)
    except OSError as error:
        sys.exit(f"error: {error}")
    if failed:
        sys.exit(
            f"{len(failed)} of {len(chosen)} sets were not built. Run this again; the downloads are kept."
        )
    print(f"Built {len(chosen)} sets in {options.data}.")


if __name__ == "__main__":
    main()
