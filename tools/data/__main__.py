"""Download the public gold data and build its sets: python -m tools.data DATA [SET ...]"""

import argparse
import sys
from pathlib import Path

from tools.data.build import build, sole_use, write_credits
from tools.data.catalog import SOURCES, read_catalog
from tools.data.download import GITHUB
from wordkin.client.errors import WordkinError


def main(arguments: list[str] | None = None, catalog: Path = SOURCES) -> None:
    parser = argparse.ArgumentParser("python -m tools.data", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder to fill")
    parser.add_argument("sets", nargs="*", help="build only the paths that start so, such as wordlists/test")
    parser.add_argument("--host", default=GITHUB, help="a mirror: the URL or folder with OWNER/NAME")
    options = parser.parse_intermixed_args(arguments)
    sets = read_catalog(catalog)
    for start in options.sets:
        if not any(one.path.startswith(start) for one in sets):
            folders = ", ".join(sorted({one.path.split("/")[0] for one in sets}))
            parser.error(f"no set's path starts with {start}. The folders are: {folders}")
    chosen = [one for one in sets if one.path.startswith(tuple(options.sets) or "")]
    host = str(Path(options.host).resolve()) if Path(options.host).is_dir() else options.host
    try:
        with sole_use(options.data):
            failed = build(chosen, options.data, host)
            write_credits(sets, options.data)
    except (OSError, WordkinError) as error:
        sys.exit(f"error: {error}")
    if failed:
        sys.exit(
            f"{len(failed)} of {len(chosen)} sets were not built. Run this again; the downloads are kept."
        )
    print(f"Sets built in {options.data}: {len(chosen)}.")


if __name__ == "__main__":
    main()
