"""The Wordkin SDK. Importing it loads neither the engine nor gRPC."""

from wordkin.client.client import Client
from wordkin.client.errors import (
    DeadlineExceeded,
    InvalidInput,
    LimitExceeded,
    ModelExists,
    ModelNotFound,
    ModelUnreadable,
    Unauthenticated,
    Unavailable,
    WordkinError,
)
from wordkin.client.options import Options
from wordkin.client.results import (
    Correspondence,
    Explanation,
    Link,
    Model,
    Pair,
    PairScore,
    Ranking,
    ScoredPairs,
)

__all__ = [
    "Client",
    "Correspondence",
    "DeadlineExceeded",
    "Explanation",
    "InvalidInput",
    "LimitExceeded",
    "Link",
    "Model",
    "ModelExists",
    "ModelNotFound",
    "ModelUnreadable",
    "Options",
    "Pair",
    "PairScore",
    "Ranking",
    "ScoredPairs",
    "Unauthenticated",
    "Unavailable",
    "WordkinError",
]
