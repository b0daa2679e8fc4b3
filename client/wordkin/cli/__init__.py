"""The `wordkin` command. Each command goes through the SDK, and is imported only when it runs."""

import gc
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, CycloptsPanel, Parameter

INTERRUPTED = 130  # the shells' status for Ctrl-C


def _version() -> str:
    from wordkin.core import __version__

    return __version__


def _usage_error(error: CycloptsError) -> object:
    from wordkin.client.files.output.terminal import printable

    return CycloptsPanel(printable(str(error), sys.stderr, keep="\n"))


app = App(
    "wordkin",
    "Tells which words of two languages are cognate.",
    version=_version,
    default_parameter=Parameter(negative=()),
    error_formatter=_usage_error,
)
for _name, _target, _help in (
    ("score", "scoring:score", "Score two words, and show why."),
    ("rank-list", "scoring:rank_list", "Rank a list of translations, likeliest cognates first."),
    ("rank-vocabulary", "scoring:rank_vocabulary", "Rank all pairs of two vocabularies."),
    ("look-up", "lookups:look_up", "Find the best matches of words in a stored vocabulary."),
    ("induce", "learning:induce", "Find the recurrent correspondences of two languages, or of a family."),
    ("train", "learning:train", "Fit kondrak's parameters on a labelled file."),
    ("evaluate", "evaluation:evaluate", "Measure methods against a file's labels."),
    ("cognate-sets", "sets:cognate_sets", "Put the words of many languages into cognate sets."),
    ("align-sets", "sets:align_sets", "Align the words of each cognate set."),
    ("loans", "contact:loans", "Find the words that were borrowed from some languages."),
    ("relate", "contact:relate", "Give the distances of languages, their p-values and a tree."),
    ("predict", "prediction:predict", "Predict the words that a language lacks."),
    ("align-sentences", "documents:align_sentences", "Align the sentences of two documents."),
    ("align-documents", "documents:align_documents", "Pair the documents of two folders, and align them."),
    ("filter", "corpora:filter_corpus", "Keep the good translations of a noisy corpus."),
    ("lexicon", "corpora:lexicon", "Find the cognate pairs of a sentence-aligned corpus."),
    ("models", "models:app", "List, show, export, import and delete saved models."),
    ("vocabularies", "lookups:app", "Save, list and delete the vocabularies of lookups."),
    ("serve", "serving:serve", "Run the gRPC service."),
    ("warm-up", "serving:warm_up", "Compile all kernels now, not on first use."),
):
    app.command(f"{__name__}.{_target}", name=_name, help=_help)


def main(arguments: Sequence[str] | None = None) -> int:
    from wordkin.cli.paths import check_paths
    from wordkin.cli.streams import standard_streams, tell
    from wordkin.client import InvalidInput, WordkinError

    with standard_streams():
        try:
            command, bound, _ = app.parse_args(arguments)
            bound.apply_defaults()
            check_paths(bound.arguments)
            command(*bound.args, **bound.kwargs)
            sys.stdout.flush()
        except BrokenPipeError:
            pass  # The reader of the help has had enough.
        except (WordkinError, OSError) as error:
            tell(f"wordkin: {error}")
            return 2 if isinstance(error, InvalidInput) else 1
        except KeyboardInterrupt:
            return INTERRUPTED
    return 0


def run() -> int:
    """The command as a whole process."""
    # Imports make many objects and no garbage, and the last collection at exit finds nothing of use.
    gc.set_threshold(100_000)
    try:
        return main()
    finally:
        gc.freeze()
