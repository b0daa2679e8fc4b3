"""Write the cognates of a tokenized, sentence-aligned corpus as priors for the word aligner eflomal."""

import argparse
import shutil
import subprocess
from pathlib import Path

from wordkin.client import Client, files
from wordkin.client.files import exports

PROGRAM = "eflomal-align"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("target")
    parser.add_argument("priors", type=Path, help="the file to write")
    parser.add_argument("--links", help=f"also run {PROGRAM}, and write its word links to this file")
    given = parser.parse_args()
    if given.links and not shutil.which(PROGRAM):
        parser.error(f"--links needs the program {PROGRAM}: pip install eflomal")

    with Client.local() as kin:
        lexicon = kin.extract_lexicon(
            files.read_lines(given.source),
            files.read_lines(given.target),
            tokenized=True,  # the priors must name the very tokens that eflomal sees
            min_probability=exports.EFLOMAL_PROBABILITY,
        )
    lines, _ = exports.lexicon_lines(lexicon, "eflomal")
    given.priors.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    print(f"Wrote {len(lines):,} priors to {given.priors}.")

    if given.links:
        priors = ["-p", given.priors] if lines else []
        subprocess.run(
            [PROGRAM, "-s", given.source, "-t", given.target, "-f", given.links, *priors], check=True
        )


if __name__ == "__main__":
    main()
