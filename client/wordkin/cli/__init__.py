"""The `wordkin` command. Each command goes through the SDK, and is imported only when it runs."""

import gc
import logging
import os
import sys
from collections.abc import Sequence

from cyclopts import App, Parameter


def _version() -> str:
    from wordkin.core import __version__

    return __version__


app = App(
    "wordkin",
    "Tells which words of two languages are cognate.",
    version=_version,
    default_parameter=Parameter(negative=()),
    result_action="return_value",
)
for _name, _target, _help in (
    ("score", "scoring:score", "Score two words, and show why."),
    ("rank-list", "scoring:rank_list", "Rank a list of translations, likeliest cognates first."),
    ("rank-vocabulary", "scoring:rank_vocabulary", "Rank all pairs of two vocabularies."),
    ("induce", "learning:induce", "Find the recurrent correspondences of two languages."),
    ("train", "learning:train", "Fit kondrak's parameters on a labelled file."),
    ("evaluate", "evaluation:evaluate", "Measure methods against a file's labels."),
    ("cognate-sets", "sets:cognate_sets", "Put the words of many languages into cognate sets."),
    ("align-sentences", "bitext:align_sentences", "Align the sentences of two documents."),
    ("lexicon", "bitext:lexicon", "Find the cognate pairs of a sentence-aligned corpus."),
    ("models", "models:app", "List, show, export, import and delete saved models."),
    ("serve", "serving:serve", "Run the gRPC service."),
    ("warm-up", "serving:warm_up", "Compile all kernels now, not on first use."),
):
    app.command(f"{__name__}.{_target}", name=_name, help=_help)


def main(arguments: Sequence[str] | None = None) -> int:
    from wordkin.client import InvalidInput, WordkinError

    (log := logging.getLogger("wordkin")).addHandler(handler := logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(arguments)
    except WordkinError as error:
        print(f"wordkin: {error}", file=sys.stderr)
        return 2 if isinstance(error, InvalidInput) else 1
    except BrokenPipeError:
        # The reader has had enough, as with `| head`. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        log.removeHandler(handler)
    return 0


def run() -> int:
    """The command as a whole process."""
    # Imports make many objects and no garbage, and the last collection at exit finds nothing of use.
    gc.set_threshold(100_000)
    try:
        return main()
    finally:
        gc.freeze()
