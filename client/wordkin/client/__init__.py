"""The Wordkin SDK. Importing it loads neither the engine nor gRPC."""

from typing import TYPE_CHECKING, Any

from wordkin.client.client import Client
from wordkin.client.corpus_results import (
    Bead,
    DocumentPair,
    DocumentPairs,
    Entry,
    Lexicon,
    SentenceAlignment,
    SentenceScores,
)
from wordkin.client.errors import (
    DeadlineExceeded,
    InvalidInput,
    LimitExceeded,
    ModelExists,
    ModelNotFound,
    ModelUnreadable,
    StoreUnusable,
    Unauthenticated,
    Unavailable,
    VocabularyExists,
    VocabularyNotFound,
    VocabularyUnreadable,
    WordkinError,
)
from wordkin.client.family_results import (
    AlignedSets,
    Break,
    CognateSets,
    Condition,
    FamilyModel,
    Loans,
    Neighbours,
    Pattern,
    PatternExample,
    Relations,
)
from wordkin.client.options import Options
from wordkin.client.prediction_results import Candidate, Predictions, Reason
from wordkin.client.results import (
    Correspondence,
    Explanation,
    Link,
    Matches,
    Model,
    Pair,
    PairScore,
    Ranking,
    ScoredPairs,
    StoredVocabulary,
)
from wordkin.client.spelled import Spelled

if TYPE_CHECKING:
    from wordkin.client.aio import AsyncClient

__all__ = [
    "AlignedSets",
    "AsyncClient",
    "Bead",
    "Break",
    "Candidate",
    "Client",
    "CognateSets",
    "Condition",
    "Correspondence",
    "DeadlineExceeded",
    "DocumentPair",
    "DocumentPairs",
    "Entry",
    "Explanation",
    "FamilyModel",
    "InvalidInput",
    "Lexicon",
    "LimitExceeded",
    "Link",
    "Loans",
    "Matches",
    "Model",
    "ModelExists",
    "ModelNotFound",
    "ModelUnreadable",
    "Neighbours",
    "Options",
    "Pair",
    "PairScore",
    "Pattern",
    "PatternExample",
    "Predictions",
    "Ranking",
    "Reason",
    "Relations",
    "ScoredPairs",
    "SentenceAlignment",
    "SentenceScores",
    "Spelled",
    "StoreUnusable",
    "StoredVocabulary",
    "Unauthenticated",
    "Unavailable",
    "VocabularyExists",
    "VocabularyNotFound",
    "VocabularyUnreadable",
    "WordkinError",
]


def __getattr__(name: str) -> Any:
    """Importing asyncio would slow every command, so the asynchronous client loads on first use."""
    if name != "AsyncClient":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from wordkin.client.aio import AsyncClient

    return AsyncClient
