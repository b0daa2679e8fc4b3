"""Start a server, call four of its RPCs on the files beside this one, and stop it."""

import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wordkin.client import Client, Pair, files

HERE = Path(__file__).parent


@contextmanager
def server() -> Iterator[str]:
    """Run `wordkin serve` on a free port, and give its address."""
    with tempfile.TemporaryDirectory() as models:
        command = [sys.executable, "-m", "wordkin.cli", "serve", "--port", "0", "--models", models]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            assert process.stderr
            messages = threading.Thread(target=sys.stderr.writelines, args=[process.stderr])
            try:
                for line in process.stderr:
                    if listening := re.search(r"Listening on ([\w.]+:\d+)", line):
                        break
                    sys.stderr.write(line)
                else:
                    sys.exit("The server did not start.")
                messages.start()
                yield listening[1]
            finally:
                process.terminate()
                if messages.is_alive():
                    messages.join()


def show(pairs: Iterable[Pair]) -> None:
    for pair in pairs:
        print(
            f"  {pair.source:10} {pair.target:10} score {pair.score:6.2f}  probability {pair.probability:.2f}"
        )


def main() -> None:
    words = files.read_word_list(HERE / "english-german.tsv")
    spanish, italian = files.read_vocabularies(HERE / "spanish.tsv", HERE / "italian.tsv")
    with server() as address, Client(address, timeout=600) as kin:  # the first call may compile kernels
        print(f"A server is listening on {address}.")

        print("\nScorePair: night and Nacht")
        pair = kin.score_pair("night", "Nacht")
        print(f"  score {pair.score:.2f}, probability {pair.probability:.2f}")
        print("  " + " ".join(f"{link.source or '-'}:{link.target or '-'}" for link in pair.alignment))

        print(f"\nRankWordList: the best and worst of {len(words.sources)} English-German translations")
        ranking = kin.rank_word_list(words.sources, words.targets, words.meanings)
        show(ranking[:5])
        print("  ...")
        show(ranking[-5:])

        print(f"\nRankVocabulary: best of {len(spanish.words)} Spanish by {len(italian.words)} Italian words")
        show(kin.rank_vocabulary(spanish.words, italian.words, spanish.glosses, italian.glosses, top=10))

        print("\nInduceCorrespondences: where English and German regularly differ")
        model = kin.induce_correspondences(words.sources, words.targets, save_as="en-de", examples=3)
        for rule in [rule for rule in model.correspondences if rule.source != rule.target][:5]:
            examples = ", ".join(map(" ~ ".join, rule.examples))
            print(f"  {rule.source or '-'}:{rule.target or '-'}  {rule.links:.1f} links  {examples}")

        print("\nScorePair with that model: tin and Zinn, which the list does not have")
        for name in (None, "en-de"):
            pair = kin.score_pair("tin", "Zinn", model=name)
            print(f"  probability {pair.probability:.2f} with {name or 'no model'}")
    print("\nThe server has stopped.")


if __name__ == "__main__":
    main()
