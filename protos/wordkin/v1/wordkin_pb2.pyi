from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Method(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    METHOD_UNSPECIFIED: _ClassVar[Method]
    METHOD_ADAPTIVE: _ClassVar[Method]
    METHOD_KONDRAK: _ClassVar[Method]
    METHOD_GUY: _ClassVar[Method]
    METHOD_ALINE: _ClassVar[Method]
    METHOD_CORRESPONDENCES: _ClassVar[Method]
    METHOD_EDIT: _ClassVar[Method]
    METHOD_LCSR: _ClassVar[Method]
    METHOD_DICE: _ClassVar[Method]

class Notation(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    NOTATION_UNSPECIFIED: _ClassVar[Notation]
    NOTATION_SPELLING: _ClassVar[Notation]
    NOTATION_IPA: _ClassVar[Notation]
    NOTATION_ASJP: _ClassVar[Notation]
    NOTATION_SYMBOLS: _ClassVar[Notation]

class Aline(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ALINE_UNSPECIFIED: _ClassVar[Aline]
    ALINE_DEFAULT: _ClassVar[Aline]
    ALINE_TUNED: _ClassVar[Aline]

class Ordering(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ORDERING_UNSPECIFIED: _ClassVar[Ordering]
    ORDERING_LN: _ClassVar[Ordering]
    ORDERING_SP: _ClassVar[Ordering]
    ORDERING_WP: _ClassVar[Ordering]
    ORDERING_NO: _ClassVar[Ordering]
    ORDERING_MK: _ClassVar[Ordering]
    ORDERING_MG: _ClassVar[Ordering]
    ORDERING_NS: _ClassVar[Ordering]

class Combination(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    COMBINATION_UNSPECIFIED: _ClassVar[Combination]
    COMBINATION_BAYES: _ClassVar[Combination]
    COMBINATION_AVERAGE: _ClassVar[Combination]
    COMBINATION_LINEAR: _ClassVar[Combination]

class Label(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LABEL_UNSPECIFIED: _ClassVar[Label]
    LABEL_COGNATE: _ClassVar[Label]
    LABEL_UNRELATED: _ClassVar[Label]
METHOD_UNSPECIFIED: Method
METHOD_ADAPTIVE: Method
METHOD_KONDRAK: Method
METHOD_GUY: Method
METHOD_ALINE: Method
METHOD_CORRESPONDENCES: Method
METHOD_EDIT: Method
METHOD_LCSR: Method
METHOD_DICE: Method
NOTATION_UNSPECIFIED: Notation
NOTATION_SPELLING: Notation
NOTATION_IPA: Notation
NOTATION_ASJP: Notation
NOTATION_SYMBOLS: Notation
ALINE_UNSPECIFIED: Aline
ALINE_DEFAULT: Aline
ALINE_TUNED: Aline
ORDERING_UNSPECIFIED: Ordering
ORDERING_LN: Ordering
ORDERING_SP: Ordering
ORDERING_WP: Ordering
ORDERING_NO: Ordering
ORDERING_MK: Ordering
ORDERING_MG: Ordering
ORDERING_NS: Ordering
COMBINATION_UNSPECIFIED: Combination
COMBINATION_BAYES: Combination
COMBINATION_AVERAGE: Combination
COMBINATION_LINEAR: Combination
LABEL_UNSPECIFIED: Label
LABEL_COGNATE: Label
LABEL_UNRELATED: Label

class Options(_message.Message):
    __slots__ = ("method", "notation", "source_notation", "target_notation", "source_profile", "target_profile", "model", "prior", "aline", "compounds", "evidence", "weights", "ordering", "combination", "vowels", "allow_large_reply")
    class SourceProfileEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class TargetProfileEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class WeightsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    METHOD_FIELD_NUMBER: _ClassVar[int]
    NOTATION_FIELD_NUMBER: _ClassVar[int]
    SOURCE_NOTATION_FIELD_NUMBER: _ClassVar[int]
    TARGET_NOTATION_FIELD_NUMBER: _ClassVar[int]
    SOURCE_PROFILE_FIELD_NUMBER: _ClassVar[int]
    TARGET_PROFILE_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PRIOR_FIELD_NUMBER: _ClassVar[int]
    ALINE_FIELD_NUMBER: _ClassVar[int]
    COMPOUNDS_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    ORDERING_FIELD_NUMBER: _ClassVar[int]
    COMBINATION_FIELD_NUMBER: _ClassVar[int]
    VOWELS_FIELD_NUMBER: _ClassVar[int]
    ALLOW_LARGE_REPLY_FIELD_NUMBER: _ClassVar[int]
    method: Method
    notation: Notation
    source_notation: Notation
    target_notation: Notation
    source_profile: _containers.ScalarMap[str, str]
    target_profile: _containers.ScalarMap[str, str]
    model: str
    prior: float
    aline: Aline
    compounds: bool
    evidence: _containers.RepeatedScalarFieldContainer[str]
    weights: _containers.ScalarMap[str, float]
    ordering: Ordering
    combination: Combination
    vowels: bool
    allow_large_reply: bool
    def __init__(self, method: _Optional[_Union[Method, str]] = ..., notation: _Optional[_Union[Notation, str]] = ..., source_notation: _Optional[_Union[Notation, str]] = ..., target_notation: _Optional[_Union[Notation, str]] = ..., source_profile: _Optional[_Mapping[str, str]] = ..., target_profile: _Optional[_Mapping[str, str]] = ..., model: _Optional[str] = ..., prior: _Optional[float] = ..., aline: _Optional[_Union[Aline, str]] = ..., compounds: bool = ..., evidence: _Optional[_Iterable[str]] = ..., weights: _Optional[_Mapping[str, float]] = ..., ordering: _Optional[_Union[Ordering, str]] = ..., combination: _Optional[_Union[Combination, str]] = ..., vowels: bool = ..., allow_large_reply: bool = ...) -> None: ...

class Word(_message.Message):
    __slots__ = ("form", "segmented", "spelled")
    FORM_FIELD_NUMBER: _ClassVar[int]
    SEGMENTED_FIELD_NUMBER: _ClassVar[int]
    SPELLED_FIELD_NUMBER: _ClassVar[int]
    form: str
    segmented: bool
    spelled: bool
    def __init__(self, form: _Optional[str] = ..., segmented: bool = ..., spelled: bool = ...) -> None: ...

class Words(_message.Message):
    __slots__ = ("forms", "segmented", "spelled")
    FORMS_FIELD_NUMBER: _ClassVar[int]
    SEGMENTED_FIELD_NUMBER: _ClassVar[int]
    SPELLED_FIELD_NUMBER: _ClassVar[int]
    forms: _containers.RepeatedScalarFieldContainer[str]
    segmented: _containers.RepeatedScalarFieldContainer[bool]
    spelled: _containers.RepeatedScalarFieldContainer[bool]
    def __init__(self, forms: _Optional[_Iterable[str]] = ..., segmented: _Optional[_Iterable[bool]] = ..., spelled: _Optional[_Iterable[bool]] = ...) -> None: ...

class WordList(_message.Message):
    __slots__ = ("sources", "targets", "meanings", "labels")
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    MEANINGS_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    sources: Words
    targets: Words
    meanings: _containers.RepeatedScalarFieldContainer[str]
    labels: _containers.RepeatedScalarFieldContainer[Label]
    def __init__(self, sources: _Optional[_Union[Words, _Mapping]] = ..., targets: _Optional[_Union[Words, _Mapping]] = ..., meanings: _Optional[_Iterable[str]] = ..., labels: _Optional[_Iterable[_Union[Label, str]]] = ...) -> None: ...

class Vocabularies(_message.Message):
    __slots__ = ("sources", "targets", "source_glosses", "target_glosses")
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    SOURCE_GLOSSES_FIELD_NUMBER: _ClassVar[int]
    TARGET_GLOSSES_FIELD_NUMBER: _ClassVar[int]
    sources: Words
    targets: Words
    source_glosses: _containers.RepeatedScalarFieldContainer[str]
    target_glosses: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, sources: _Optional[_Union[Words, _Mapping]] = ..., targets: _Optional[_Union[Words, _Mapping]] = ..., source_glosses: _Optional[_Iterable[str]] = ..., target_glosses: _Optional[_Iterable[str]] = ...) -> None: ...

class Info(_message.Message):
    __slots__ = ("signature", "prior", "warnings", "unknown_symbols")
    class UnknownSymbolsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    PRIOR_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_SYMBOLS_FIELD_NUMBER: _ClassVar[int]
    signature: str
    prior: float
    warnings: _containers.RepeatedScalarFieldContainer[str]
    unknown_symbols: _containers.ScalarMap[str, int]
    def __init__(self, signature: _Optional[str] = ..., prior: _Optional[float] = ..., warnings: _Optional[_Iterable[str]] = ..., unknown_symbols: _Optional[_Mapping[str, int]] = ...) -> None: ...

class Link(_message.Message):
    __slots__ = ("source", "target", "score", "source_start", "source_end", "target_start", "target_end")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_START_FIELD_NUMBER: _ClassVar[int]
    SOURCE_END_FIELD_NUMBER: _ClassVar[int]
    TARGET_START_FIELD_NUMBER: _ClassVar[int]
    TARGET_END_FIELD_NUMBER: _ClassVar[int]
    source: str
    target: str
    score: float
    source_start: int
    source_end: int
    target_start: int
    target_end: int
    def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ..., score: _Optional[float] = ..., source_start: _Optional[int] = ..., source_end: _Optional[int] = ..., target_start: _Optional[int] = ..., target_end: _Optional[int] = ...) -> None: ...

class Contribution(_message.Message):
    __slots__ = ("kind", "score")
    KIND_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    kind: str
    score: float
    def __init__(self, kind: _Optional[str] = ..., score: _Optional[float] = ...) -> None: ...

class Explanation(_message.Message):
    __slots__ = ("evidence", "alignment", "relation")
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    ALIGNMENT_FIELD_NUMBER: _ClassVar[int]
    RELATION_FIELD_NUMBER: _ClassVar[int]
    evidence: _containers.RepeatedCompositeFieldContainer[Contribution]
    alignment: _containers.RepeatedCompositeFieldContainer[Link]
    relation: str
    def __init__(self, evidence: _Optional[_Iterable[_Union[Contribution, _Mapping]]] = ..., alignment: _Optional[_Iterable[_Union[Link, _Mapping]]] = ..., relation: _Optional[str] = ...) -> None: ...

class Ranking(_message.Message):
    __slots__ = ("source_indices", "target_indices", "scores", "probabilities", "explanations")
    SOURCE_INDICES_FIELD_NUMBER: _ClassVar[int]
    TARGET_INDICES_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    EXPLANATIONS_FIELD_NUMBER: _ClassVar[int]
    source_indices: _containers.RepeatedScalarFieldContainer[int]
    target_indices: _containers.RepeatedScalarFieldContainer[int]
    scores: _containers.RepeatedScalarFieldContainer[float]
    probabilities: _containers.RepeatedScalarFieldContainer[float]
    explanations: _containers.RepeatedCompositeFieldContainer[Explanation]
    def __init__(self, source_indices: _Optional[_Iterable[int]] = ..., target_indices: _Optional[_Iterable[int]] = ..., scores: _Optional[_Iterable[float]] = ..., probabilities: _Optional[_Iterable[float]] = ..., explanations: _Optional[_Iterable[_Union[Explanation, _Mapping]]] = ...) -> None: ...

class Selection(_message.Message):
    __slots__ = ("top", "per_source", "min_score", "min_probability", "explain")
    TOP_FIELD_NUMBER: _ClassVar[int]
    PER_SOURCE_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    MIN_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    top: int
    per_source: int
    min_score: float
    min_probability: float
    explain: bool
    def __init__(self, top: _Optional[int] = ..., per_source: _Optional[int] = ..., min_score: _Optional[float] = ..., min_probability: _Optional[float] = ..., explain: bool = ...) -> None: ...

class Progress(_message.Message):
    __slots__ = ("stage", "share")
    STAGE_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    stage: str
    share: float
    def __init__(self, stage: _Optional[str] = ..., share: _Optional[float] = ...) -> None: ...

class Example(_message.Message):
    __slots__ = ("source", "target")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    source: str
    target: str
    def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ...) -> None: ...

class Correspondence(_message.Message):
    __slots__ = ("source", "target", "links", "strength", "examples")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    LINKS_FIELD_NUMBER: _ClassVar[int]
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    source: str
    target: str
    links: float
    strength: float
    examples: _containers.RepeatedCompositeFieldContainer[Example]
    def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ..., links: _Optional[float] = ..., strength: _Optional[float] = ..., examples: _Optional[_Iterable[_Union[Example, _Mapping]]] = ...) -> None: ...

class PatternExample(_message.Message):
    __slots__ = ("set_id", "column", "words")
    class WordsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    SET_ID_FIELD_NUMBER: _ClassVar[int]
    COLUMN_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    set_id: int
    column: int
    words: _containers.ScalarMap[str, str]
    def __init__(self, set_id: _Optional[int] = ..., column: _Optional[int] = ..., words: _Optional[_Mapping[str, str]] = ...) -> None: ...

class Pattern(_message.Message):
    __slots__ = ("reflexes", "support", "count", "examples")
    REFLEXES_FIELD_NUMBER: _ClassVar[int]
    SUPPORT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    reflexes: _containers.RepeatedScalarFieldContainer[str]
    support: _containers.RepeatedScalarFieldContainer[int]
    count: int
    examples: _containers.RepeatedCompositeFieldContainer[PatternExample]
    def __init__(self, reflexes: _Optional[_Iterable[str]] = ..., support: _Optional[_Iterable[int]] = ..., count: _Optional[int] = ..., examples: _Optional[_Iterable[_Union[PatternExample, _Mapping]]] = ...) -> None: ...

class Condition(_message.Message):
    __slots__ = ("language", "sound", "other_language", "reflex", "environment", "count", "cases", "elsewhere", "other_cases", "otherwise")
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    SOUND_FIELD_NUMBER: _ClassVar[int]
    OTHER_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    REFLEX_FIELD_NUMBER: _ClassVar[int]
    ENVIRONMENT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    CASES_FIELD_NUMBER: _ClassVar[int]
    ELSEWHERE_FIELD_NUMBER: _ClassVar[int]
    OTHER_CASES_FIELD_NUMBER: _ClassVar[int]
    OTHERWISE_FIELD_NUMBER: _ClassVar[int]
    language: str
    sound: str
    other_language: str
    reflex: str
    environment: str
    count: int
    cases: int
    elsewhere: int
    other_cases: int
    otherwise: str
    def __init__(self, language: _Optional[str] = ..., sound: _Optional[str] = ..., other_language: _Optional[str] = ..., reflex: _Optional[str] = ..., environment: _Optional[str] = ..., count: _Optional[int] = ..., cases: _Optional[int] = ..., elsewhere: _Optional[int] = ..., other_cases: _Optional[int] = ..., otherwise: _Optional[str] = ...) -> None: ...

class Family(_message.Message):
    __slots__ = ("languages", "patterns", "conditions")
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    PATTERNS_FIELD_NUMBER: _ClassVar[int]
    CONDITIONS_FIELD_NUMBER: _ClassVar[int]
    languages: _containers.RepeatedScalarFieldContainer[str]
    patterns: _containers.RepeatedCompositeFieldContainer[Pattern]
    conditions: _containers.RepeatedCompositeFieldContainer[Condition]
    def __init__(self, languages: _Optional[_Iterable[str]] = ..., patterns: _Optional[_Iterable[_Union[Pattern, _Mapping]]] = ..., conditions: _Optional[_Iterable[_Union[Condition, _Mapping]]] = ...) -> None: ...

class Model(_message.Message):
    __slots__ = ("name", "digest", "options", "correspondences", "error", "family", "predicted_languages")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    CORRESPONDENCES_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    PREDICTED_LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    name: str
    digest: str
    options: Options
    correspondences: _containers.RepeatedCompositeFieldContainer[Correspondence]
    error: str
    family: Family
    predicted_languages: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., digest: _Optional[str] = ..., options: _Optional[_Union[Options, _Mapping]] = ..., correspondences: _Optional[_Iterable[_Union[Correspondence, _Mapping]]] = ..., error: _Optional[str] = ..., family: _Optional[_Union[Family, _Mapping]] = ..., predicted_languages: _Optional[_Iterable[str]] = ...) -> None: ...

class ScorePairRequest(_message.Message):
    __slots__ = ("source", "target", "options")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    source: Word
    target: Word
    options: Options
    def __init__(self, source: _Optional[_Union[Word, _Mapping]] = ..., target: _Optional[_Union[Word, _Mapping]] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class ScorePairResponse(_message.Message):
    __slots__ = ("score", "probability", "explanation", "info")
    SCORE_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    score: float
    probability: float
    explanation: Explanation
    info: Info
    def __init__(self, score: _Optional[float] = ..., probability: _Optional[float] = ..., explanation: _Optional[_Union[Explanation, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ...) -> None: ...

class ScorePairsRequest(_message.Message):
    __slots__ = ("sources", "targets", "options")
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    sources: Words
    targets: Words
    options: Options
    def __init__(self, sources: _Optional[_Union[Words, _Mapping]] = ..., targets: _Optional[_Union[Words, _Mapping]] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class ScorePairsResponse(_message.Message):
    __slots__ = ("scores", "probabilities", "info")
    SCORES_FIELD_NUMBER: _ClassVar[int]
    PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    scores: _containers.RepeatedScalarFieldContainer[float]
    probabilities: _containers.RepeatedScalarFieldContainer[float]
    info: Info
    def __init__(self, scores: _Optional[_Iterable[float]] = ..., probabilities: _Optional[_Iterable[float]] = ..., info: _Optional[_Union[Info, _Mapping]] = ...) -> None: ...

class RankWordListRequest(_message.Message):
    __slots__ = ("word_list", "selection", "options")
    WORD_LIST_FIELD_NUMBER: _ClassVar[int]
    SELECTION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    word_list: WordList
    selection: Selection
    options: Options
    def __init__(self, word_list: _Optional[_Union[WordList, _Mapping]] = ..., selection: _Optional[_Union[Selection, _Mapping]] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class RankWordListResponse(_message.Message):
    __slots__ = ("ranking", "cognate_share", "correspondences", "info")
    RANKING_FIELD_NUMBER: _ClassVar[int]
    COGNATE_SHARE_FIELD_NUMBER: _ClassVar[int]
    CORRESPONDENCES_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    ranking: Ranking
    cognate_share: float
    correspondences: _containers.RepeatedCompositeFieldContainer[Correspondence]
    info: Info
    def __init__(self, ranking: _Optional[_Union[Ranking, _Mapping]] = ..., cognate_share: _Optional[float] = ..., correspondences: _Optional[_Iterable[_Union[Correspondence, _Mapping]]] = ..., info: _Optional[_Union[Info, _Mapping]] = ...) -> None: ...

class RankVocabularyRequest(_message.Message):
    __slots__ = ("vocabularies", "selection", "options")
    VOCABULARIES_FIELD_NUMBER: _ClassVar[int]
    SELECTION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    vocabularies: Vocabularies
    selection: Selection
    options: Options
    def __init__(self, vocabularies: _Optional[_Union[Vocabularies, _Mapping]] = ..., selection: _Optional[_Union[Selection, _Mapping]] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class RankVocabularyResponse(_message.Message):
    __slots__ = ("progress", "ranking", "info", "correspondences")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    CORRESPONDENCES_FIELD_NUMBER: _ClassVar[int]
    progress: Progress
    ranking: Ranking
    info: Info
    correspondences: _containers.RepeatedCompositeFieldContainer[Correspondence]
    def __init__(self, progress: _Optional[_Union[Progress, _Mapping]] = ..., ranking: _Optional[_Union[Ranking, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ..., correspondences: _Optional[_Iterable[_Union[Correspondence, _Mapping]]] = ...) -> None: ...

class InduceCorrespondencesRequest(_message.Message):
    __slots__ = ("word_list", "vocabularies", "sets", "options", "save_as", "examples", "predict", "languages")
    WORD_LIST_FIELD_NUMBER: _ClassVar[int]
    VOCABULARIES_FIELD_NUMBER: _ClassVar[int]
    SETS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SAVE_AS_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    PREDICT_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    word_list: WordList
    vocabularies: Vocabularies
    sets: SetList
    options: Options
    save_as: str
    examples: int
    predict: bool
    languages: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, word_list: _Optional[_Union[WordList, _Mapping]] = ..., vocabularies: _Optional[_Union[Vocabularies, _Mapping]] = ..., sets: _Optional[_Union[SetList, _Mapping]] = ..., options: _Optional[_Union[Options, _Mapping]] = ..., save_as: _Optional[str] = ..., examples: _Optional[int] = ..., predict: bool = ..., languages: _Optional[_Iterable[str]] = ...) -> None: ...

class Breaks(_message.Message):
    __slots__ = ("word_indices", "columns", "pattern_indices", "found", "expected")
    WORD_INDICES_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    PATTERN_INDICES_FIELD_NUMBER: _ClassVar[int]
    FOUND_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_FIELD_NUMBER: _ClassVar[int]
    word_indices: _containers.RepeatedScalarFieldContainer[int]
    columns: _containers.RepeatedScalarFieldContainer[int]
    pattern_indices: _containers.RepeatedScalarFieldContainer[int]
    found: _containers.RepeatedScalarFieldContainer[str]
    expected: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, word_indices: _Optional[_Iterable[int]] = ..., columns: _Optional[_Iterable[int]] = ..., pattern_indices: _Optional[_Iterable[int]] = ..., found: _Optional[_Iterable[str]] = ..., expected: _Optional[_Iterable[str]] = ...) -> None: ...

class InduceCorrespondencesResponse(_message.Message):
    __slots__ = ("model", "info", "alignments", "breaks")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    ALIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    BREAKS_FIELD_NUMBER: _ClassVar[int]
    model: Model
    info: Info
    alignments: Alignments
    breaks: Breaks
    def __init__(self, model: _Optional[_Union[Model, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ..., alignments: _Optional[_Union[Alignments, _Mapping]] = ..., breaks: _Optional[_Union[Breaks, _Mapping]] = ...) -> None: ...

class LabelledVocabularies(_message.Message):
    __slots__ = ("vocabularies", "source_indices", "target_indices")
    VOCABULARIES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_INDICES_FIELD_NUMBER: _ClassVar[int]
    TARGET_INDICES_FIELD_NUMBER: _ClassVar[int]
    vocabularies: Vocabularies
    source_indices: _containers.RepeatedScalarFieldContainer[int]
    target_indices: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, vocabularies: _Optional[_Union[Vocabularies, _Mapping]] = ..., source_indices: _Optional[_Iterable[int]] = ..., target_indices: _Optional[_Iterable[int]] = ...) -> None: ...

class TrainModelRequest(_message.Message):
    __slots__ = ("word_list", "vocabularies", "options", "save_as")
    WORD_LIST_FIELD_NUMBER: _ClassVar[int]
    VOCABULARIES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SAVE_AS_FIELD_NUMBER: _ClassVar[int]
    word_list: WordList
    vocabularies: LabelledVocabularies
    options: Options
    save_as: str
    def __init__(self, word_list: _Optional[_Union[WordList, _Mapping]] = ..., vocabularies: _Optional[_Union[LabelledVocabularies, _Mapping]] = ..., options: _Optional[_Union[Options, _Mapping]] = ..., save_as: _Optional[str] = ...) -> None: ...

class TrainModelResponse(_message.Message):
    __slots__ = ("model", "info")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    model: Model
    info: Info
    def __init__(self, model: _Optional[_Union[Model, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ...) -> None: ...

class Beads(_message.Message):
    __slots__ = ("source_starts", "source_ends", "target_starts", "target_ends", "probabilities", "evidence", "problems")
    SOURCE_STARTS_FIELD_NUMBER: _ClassVar[int]
    SOURCE_ENDS_FIELD_NUMBER: _ClassVar[int]
    TARGET_STARTS_FIELD_NUMBER: _ClassVar[int]
    TARGET_ENDS_FIELD_NUMBER: _ClassVar[int]
    PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    EVIDENCE_FIELD_NUMBER: _ClassVar[int]
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    source_starts: _containers.RepeatedScalarFieldContainer[int]
    source_ends: _containers.RepeatedScalarFieldContainer[int]
    target_starts: _containers.RepeatedScalarFieldContainer[int]
    target_ends: _containers.RepeatedScalarFieldContainer[int]
    probabilities: _containers.RepeatedScalarFieldContainer[float]
    evidence: _containers.RepeatedScalarFieldContainer[float]
    problems: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, source_starts: _Optional[_Iterable[int]] = ..., source_ends: _Optional[_Iterable[int]] = ..., target_starts: _Optional[_Iterable[int]] = ..., target_ends: _Optional[_Iterable[int]] = ..., probabilities: _Optional[_Iterable[float]] = ..., evidence: _Optional[_Iterable[float]] = ..., problems: _Optional[_Iterable[str]] = ...) -> None: ...

class Sentences(_message.Message):
    __slots__ = ("lengths",)
    LENGTHS_FIELD_NUMBER: _ClassVar[int]
    lengths: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, lengths: _Optional[_Iterable[int]] = ...) -> None: ...

class AlignSentencesRequest(_message.Message):
    __slots__ = ("source_lines", "target_lines", "tokenized", "exact_only", "beads", "band", "options", "source_text", "target_text", "source_language", "target_language")
    SOURCE_LINES_FIELD_NUMBER: _ClassVar[int]
    TARGET_LINES_FIELD_NUMBER: _ClassVar[int]
    TOKENIZED_FIELD_NUMBER: _ClassVar[int]
    EXACT_ONLY_FIELD_NUMBER: _ClassVar[int]
    BEADS_FIELD_NUMBER: _ClassVar[int]
    BAND_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SOURCE_TEXT_FIELD_NUMBER: _ClassVar[int]
    TARGET_TEXT_FIELD_NUMBER: _ClassVar[int]
    SOURCE_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    TARGET_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    source_lines: _containers.RepeatedScalarFieldContainer[str]
    target_lines: _containers.RepeatedScalarFieldContainer[str]
    tokenized: bool
    exact_only: bool
    beads: Beads
    band: int
    options: Options
    source_text: str
    target_text: str
    source_language: str
    target_language: str
    def __init__(self, source_lines: _Optional[_Iterable[str]] = ..., target_lines: _Optional[_Iterable[str]] = ..., tokenized: bool = ..., exact_only: bool = ..., beads: _Optional[_Union[Beads, _Mapping]] = ..., band: _Optional[int] = ..., options: _Optional[_Union[Options, _Mapping]] = ..., source_text: _Optional[str] = ..., target_text: _Optional[str] = ..., source_language: _Optional[str] = ..., target_language: _Optional[str] = ...) -> None: ...

class AlignSentencesResponse(_message.Message):
    __slots__ = ("progress", "beads", "info", "source_sentences", "target_sentences", "translation_probability")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    BEADS_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    SOURCE_SENTENCES_FIELD_NUMBER: _ClassVar[int]
    TARGET_SENTENCES_FIELD_NUMBER: _ClassVar[int]
    TRANSLATION_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    progress: Progress
    beads: Beads
    info: Info
    source_sentences: Sentences
    target_sentences: Sentences
    translation_probability: float
    def __init__(self, progress: _Optional[_Union[Progress, _Mapping]] = ..., beads: _Optional[_Union[Beads, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ..., source_sentences: _Optional[_Union[Sentences, _Mapping]] = ..., target_sentences: _Optional[_Union[Sentences, _Mapping]] = ..., translation_probability: _Optional[float] = ...) -> None: ...

class Documents(_message.Message):
    __slots__ = ("lines", "line_counts", "raw")
    LINES_FIELD_NUMBER: _ClassVar[int]
    LINE_COUNTS_FIELD_NUMBER: _ClassVar[int]
    RAW_FIELD_NUMBER: _ClassVar[int]
    lines: _containers.RepeatedScalarFieldContainer[str]
    line_counts: _containers.RepeatedScalarFieldContainer[int]
    raw: _containers.RepeatedScalarFieldContainer[bool]
    def __init__(self, lines: _Optional[_Iterable[str]] = ..., line_counts: _Optional[_Iterable[int]] = ..., raw: _Optional[_Iterable[bool]] = ...) -> None: ...

class AlignDocumentsRequest(_message.Message):
    __slots__ = ("sources", "targets", "paired", "tokenized", "source_language", "target_language", "min_probability", "options")
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    PAIRED_FIELD_NUMBER: _ClassVar[int]
    TOKENIZED_FIELD_NUMBER: _ClassVar[int]
    SOURCE_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    TARGET_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    MIN_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    sources: Documents
    targets: Documents
    paired: bool
    tokenized: bool
    source_language: str
    target_language: str
    min_probability: float
    options: Options
    def __init__(self, sources: _Optional[_Union[Documents, _Mapping]] = ..., targets: _Optional[_Union[Documents, _Mapping]] = ..., paired: bool = ..., tokenized: bool = ..., source_language: _Optional[str] = ..., target_language: _Optional[str] = ..., min_probability: _Optional[float] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class DocumentPairs(_message.Message):
    __slots__ = ("source_indices", "target_indices", "probabilities", "bead_counts")
    SOURCE_INDICES_FIELD_NUMBER: _ClassVar[int]
    TARGET_INDICES_FIELD_NUMBER: _ClassVar[int]
    PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    BEAD_COUNTS_FIELD_NUMBER: _ClassVar[int]
    source_indices: _containers.RepeatedScalarFieldContainer[int]
    target_indices: _containers.RepeatedScalarFieldContainer[int]
    probabilities: _containers.RepeatedScalarFieldContainer[float]
    bead_counts: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, source_indices: _Optional[_Iterable[int]] = ..., target_indices: _Optional[_Iterable[int]] = ..., probabilities: _Optional[_Iterable[float]] = ..., bead_counts: _Optional[_Iterable[int]] = ...) -> None: ...

class AlignDocumentsResponse(_message.Message):
    __slots__ = ("progress", "pairs", "info", "beads", "source_sentences", "target_sentences")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    BEADS_FIELD_NUMBER: _ClassVar[int]
    SOURCE_SENTENCES_FIELD_NUMBER: _ClassVar[int]
    TARGET_SENTENCES_FIELD_NUMBER: _ClassVar[int]
    progress: Progress
    pairs: DocumentPairs
    info: Info
    beads: Beads
    source_sentences: Sentences
    target_sentences: Sentences
    def __init__(self, progress: _Optional[_Union[Progress, _Mapping]] = ..., pairs: _Optional[_Union[DocumentPairs, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ..., beads: _Optional[_Union[Beads, _Mapping]] = ..., source_sentences: _Optional[_Union[Sentences, _Mapping]] = ..., target_sentences: _Optional[_Union[Sentences, _Mapping]] = ...) -> None: ...

class ScoreSentencesRequest(_message.Message):
    __slots__ = ("source_lines", "target_lines", "tokenized", "save_as", "options")
    SOURCE_LINES_FIELD_NUMBER: _ClassVar[int]
    TARGET_LINES_FIELD_NUMBER: _ClassVar[int]
    TOKENIZED_FIELD_NUMBER: _ClassVar[int]
    SAVE_AS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    source_lines: _containers.RepeatedScalarFieldContainer[str]
    target_lines: _containers.RepeatedScalarFieldContainer[str]
    tokenized: bool
    save_as: str
    options: Options
    def __init__(self, source_lines: _Optional[_Iterable[str]] = ..., target_lines: _Optional[_Iterable[str]] = ..., tokenized: bool = ..., save_as: _Optional[str] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class SentenceScores(_message.Message):
    __slots__ = ("probabilities", "problems")
    PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    probabilities: _containers.RepeatedScalarFieldContainer[float]
    problems: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, probabilities: _Optional[_Iterable[float]] = ..., problems: _Optional[_Iterable[str]] = ...) -> None: ...

class ScoreSentencesResponse(_message.Message):
    __slots__ = ("progress", "scores", "info", "model")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    progress: Progress
    scores: SentenceScores
    info: Info
    model: Model
    def __init__(self, progress: _Optional[_Union[Progress, _Mapping]] = ..., scores: _Optional[_Union[SentenceScores, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ..., model: _Optional[_Union[Model, _Mapping]] = ...) -> None: ...

class ExtractLexiconRequest(_message.Message):
    __slots__ = ("source_lines", "target_lines", "tokenized", "one_to_one", "min_probability", "save_as", "options")
    SOURCE_LINES_FIELD_NUMBER: _ClassVar[int]
    TARGET_LINES_FIELD_NUMBER: _ClassVar[int]
    TOKENIZED_FIELD_NUMBER: _ClassVar[int]
    ONE_TO_ONE_FIELD_NUMBER: _ClassVar[int]
    MIN_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    SAVE_AS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    source_lines: _containers.RepeatedScalarFieldContainer[str]
    target_lines: _containers.RepeatedScalarFieldContainer[str]
    tokenized: bool
    one_to_one: bool
    min_probability: float
    save_as: str
    options: Options
    def __init__(self, source_lines: _Optional[_Iterable[str]] = ..., target_lines: _Optional[_Iterable[str]] = ..., tokenized: bool = ..., one_to_one: bool = ..., min_probability: _Optional[float] = ..., save_as: _Optional[str] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class Lexicon(_message.Message):
    __slots__ = ("sources", "targets", "probabilities", "counts")
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    sources: _containers.RepeatedScalarFieldContainer[str]
    targets: _containers.RepeatedScalarFieldContainer[str]
    probabilities: _containers.RepeatedScalarFieldContainer[float]
    counts: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, sources: _Optional[_Iterable[str]] = ..., targets: _Optional[_Iterable[str]] = ..., probabilities: _Optional[_Iterable[float]] = ..., counts: _Optional[_Iterable[int]] = ...) -> None: ...

class ExtractLexiconResponse(_message.Message):
    __slots__ = ("progress", "lexicon", "info", "model")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    LEXICON_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    progress: Progress
    lexicon: Lexicon
    info: Info
    model: Model
    def __init__(self, progress: _Optional[_Union[Progress, _Mapping]] = ..., lexicon: _Optional[_Union[Lexicon, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ..., model: _Optional[_Union[Model, _Mapping]] = ...) -> None: ...

class LanguageProfile(_message.Message):
    __slots__ = ("language", "profile")
    class ProfileEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    language: str
    profile: _containers.ScalarMap[str, str]
    def __init__(self, language: _Optional[str] = ..., profile: _Optional[_Mapping[str, str]] = ...) -> None: ...

class FindCognateSetsRequest(_message.Message):
    __slots__ = ("words", "languages", "meanings", "known_sets", "options", "profiles", "loans", "without_loans", "partial", "known_morphemes", "known_morpheme_counts", "align", "alignments")
    WORDS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    MEANINGS_FIELD_NUMBER: _ClassVar[int]
    KNOWN_SETS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PROFILES_FIELD_NUMBER: _ClassVar[int]
    LOANS_FIELD_NUMBER: _ClassVar[int]
    WITHOUT_LOANS_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_FIELD_NUMBER: _ClassVar[int]
    KNOWN_MORPHEMES_FIELD_NUMBER: _ClassVar[int]
    KNOWN_MORPHEME_COUNTS_FIELD_NUMBER: _ClassVar[int]
    ALIGN_FIELD_NUMBER: _ClassVar[int]
    ALIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    words: Words
    languages: _containers.RepeatedScalarFieldContainer[str]
    meanings: _containers.RepeatedScalarFieldContainer[str]
    known_sets: _containers.RepeatedScalarFieldContainer[int]
    options: Options
    profiles: _containers.RepeatedCompositeFieldContainer[LanguageProfile]
    loans: _containers.RepeatedScalarFieldContainer[bool]
    without_loans: bool
    partial: bool
    known_morphemes: _containers.RepeatedScalarFieldContainer[int]
    known_morpheme_counts: _containers.RepeatedScalarFieldContainer[int]
    align: bool
    alignments: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, words: _Optional[_Union[Words, _Mapping]] = ..., languages: _Optional[_Iterable[str]] = ..., meanings: _Optional[_Iterable[str]] = ..., known_sets: _Optional[_Iterable[int]] = ..., options: _Optional[_Union[Options, _Mapping]] = ..., profiles: _Optional[_Iterable[_Union[LanguageProfile, _Mapping]]] = ..., loans: _Optional[_Iterable[bool]] = ..., without_loans: bool = ..., partial: bool = ..., known_morphemes: _Optional[_Iterable[int]] = ..., known_morpheme_counts: _Optional[_Iterable[int]] = ..., align: bool = ..., alignments: _Optional[_Iterable[str]] = ...) -> None: ...

class CognateSets(_message.Message):
    __slots__ = ("set_ids", "confidences", "morpheme_counts")
    SET_IDS_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCES_FIELD_NUMBER: _ClassVar[int]
    MORPHEME_COUNTS_FIELD_NUMBER: _ClassVar[int]
    set_ids: _containers.RepeatedScalarFieldContainer[int]
    confidences: _containers.RepeatedScalarFieldContainer[float]
    morpheme_counts: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, set_ids: _Optional[_Iterable[int]] = ..., confidences: _Optional[_Iterable[float]] = ..., morpheme_counts: _Optional[_Iterable[int]] = ...) -> None: ...

class Neighbours(_message.Message):
    __slots__ = ("indices", "probabilities", "likeness")
    INDICES_FIELD_NUMBER: _ClassVar[int]
    PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    LIKENESS_FIELD_NUMBER: _ClassVar[int]
    indices: _containers.RepeatedScalarFieldContainer[int]
    probabilities: _containers.RepeatedScalarFieldContainer[float]
    likeness: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, indices: _Optional[_Iterable[int]] = ..., probabilities: _Optional[_Iterable[float]] = ..., likeness: _Optional[_Iterable[float]] = ...) -> None: ...

class Alignments(_message.Message):
    __slots__ = ("rows",)
    ROWS_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, rows: _Optional[_Iterable[str]] = ...) -> None: ...

class FindCognateSetsResponse(_message.Message):
    __slots__ = ("progress", "sets", "info", "morphemes", "fellows", "outsiders", "alignments")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    SETS_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    MORPHEMES_FIELD_NUMBER: _ClassVar[int]
    FELLOWS_FIELD_NUMBER: _ClassVar[int]
    OUTSIDERS_FIELD_NUMBER: _ClassVar[int]
    ALIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    progress: Progress
    sets: CognateSets
    info: Info
    morphemes: CognateSets
    fellows: Neighbours
    outsiders: Neighbours
    alignments: Alignments
    def __init__(self, progress: _Optional[_Union[Progress, _Mapping]] = ..., sets: _Optional[_Union[CognateSets, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ..., morphemes: _Optional[_Union[CognateSets, _Mapping]] = ..., fellows: _Optional[_Union[Neighbours, _Mapping]] = ..., outsiders: _Optional[_Union[Neighbours, _Mapping]] = ..., alignments: _Optional[_Union[Alignments, _Mapping]] = ...) -> None: ...

class SetList(_message.Message):
    __slots__ = ("words", "languages", "set_ids", "profiles", "loans", "alignments")
    WORDS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    SET_IDS_FIELD_NUMBER: _ClassVar[int]
    PROFILES_FIELD_NUMBER: _ClassVar[int]
    LOANS_FIELD_NUMBER: _ClassVar[int]
    ALIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    words: Words
    languages: _containers.RepeatedScalarFieldContainer[str]
    set_ids: _containers.RepeatedScalarFieldContainer[int]
    profiles: _containers.RepeatedCompositeFieldContainer[LanguageProfile]
    loans: _containers.RepeatedScalarFieldContainer[bool]
    alignments: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, words: _Optional[_Union[Words, _Mapping]] = ..., languages: _Optional[_Iterable[str]] = ..., set_ids: _Optional[_Iterable[int]] = ..., profiles: _Optional[_Iterable[_Union[LanguageProfile, _Mapping]]] = ..., loans: _Optional[_Iterable[bool]] = ..., alignments: _Optional[_Iterable[str]] = ...) -> None: ...

class AlignSetsRequest(_message.Message):
    __slots__ = ("sets", "options")
    SETS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    sets: SetList
    options: Options
    def __init__(self, sets: _Optional[_Union[SetList, _Mapping]] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class AlignSetsResponse(_message.Message):
    __slots__ = ("progress", "alignments", "info")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    ALIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    progress: Progress
    alignments: Alignments
    info: Info
    def __init__(self, progress: _Optional[_Union[Progress, _Mapping]] = ..., alignments: _Optional[_Union[Alignments, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ...) -> None: ...

class FindLoansRequest(_message.Message):
    __slots__ = ("words", "languages", "meanings", "donors", "options", "profiles")
    WORDS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    MEANINGS_FIELD_NUMBER: _ClassVar[int]
    DONORS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PROFILES_FIELD_NUMBER: _ClassVar[int]
    words: Words
    languages: _containers.RepeatedScalarFieldContainer[str]
    meanings: _containers.RepeatedScalarFieldContainer[str]
    donors: _containers.RepeatedScalarFieldContainer[str]
    options: Options
    profiles: _containers.RepeatedCompositeFieldContainer[LanguageProfile]
    def __init__(self, words: _Optional[_Union[Words, _Mapping]] = ..., languages: _Optional[_Iterable[str]] = ..., meanings: _Optional[_Iterable[str]] = ..., donors: _Optional[_Iterable[str]] = ..., options: _Optional[_Union[Options, _Mapping]] = ..., profiles: _Optional[_Iterable[_Union[LanguageProfile, _Mapping]]] = ...) -> None: ...

class Loans(_message.Message):
    __slots__ = ("probabilities", "source_indices", "source_probabilities")
    PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_INDICES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    probabilities: _containers.RepeatedScalarFieldContainer[float]
    source_indices: _containers.RepeatedScalarFieldContainer[int]
    source_probabilities: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, probabilities: _Optional[_Iterable[float]] = ..., source_indices: _Optional[_Iterable[int]] = ..., source_probabilities: _Optional[_Iterable[float]] = ...) -> None: ...

class FindLoansResponse(_message.Message):
    __slots__ = ("progress", "loans", "info")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    LOANS_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    progress: Progress
    loans: Loans
    info: Info
    def __init__(self, progress: _Optional[_Union[Progress, _Mapping]] = ..., loans: _Optional[_Union[Loans, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ...) -> None: ...

class RelateLanguagesRequest(_message.Message):
    __slots__ = ("words", "languages", "meanings", "loans", "options", "profiles")
    WORDS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    MEANINGS_FIELD_NUMBER: _ClassVar[int]
    LOANS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PROFILES_FIELD_NUMBER: _ClassVar[int]
    words: Words
    languages: _containers.RepeatedScalarFieldContainer[str]
    meanings: _containers.RepeatedScalarFieldContainer[str]
    loans: _containers.RepeatedScalarFieldContainer[bool]
    options: Options
    profiles: _containers.RepeatedCompositeFieldContainer[LanguageProfile]
    def __init__(self, words: _Optional[_Union[Words, _Mapping]] = ..., languages: _Optional[_Iterable[str]] = ..., meanings: _Optional[_Iterable[str]] = ..., loans: _Optional[_Iterable[bool]] = ..., options: _Optional[_Union[Options, _Mapping]] = ..., profiles: _Optional[_Iterable[_Union[LanguageProfile, _Mapping]]] = ...) -> None: ...

class Relations(_message.Message):
    __slots__ = ("distances", "p_values", "shared_meanings")
    DISTANCES_FIELD_NUMBER: _ClassVar[int]
    P_VALUES_FIELD_NUMBER: _ClassVar[int]
    SHARED_MEANINGS_FIELD_NUMBER: _ClassVar[int]
    distances: _containers.RepeatedScalarFieldContainer[float]
    p_values: _containers.RepeatedScalarFieldContainer[float]
    shared_meanings: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, distances: _Optional[_Iterable[float]] = ..., p_values: _Optional[_Iterable[float]] = ..., shared_meanings: _Optional[_Iterable[int]] = ...) -> None: ...

class Tree(_message.Message):
    __slots__ = ("newick",)
    NEWICK_FIELD_NUMBER: _ClassVar[int]
    newick: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, newick: _Optional[_Iterable[str]] = ...) -> None: ...

class RelateLanguagesResponse(_message.Message):
    __slots__ = ("progress", "relations", "info", "tree")
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    RELATIONS_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    TREE_FIELD_NUMBER: _ClassVar[int]
    progress: Progress
    relations: Relations
    info: Info
    tree: Tree
    def __init__(self, progress: _Optional[_Union[Progress, _Mapping]] = ..., relations: _Optional[_Union[Relations, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ..., tree: _Optional[_Union[Tree, _Mapping]] = ...) -> None: ...

class ListModelsRequest(_message.Message):
    __slots__ = ("page_token",)
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_token: str
    def __init__(self, page_token: _Optional[str] = ...) -> None: ...

class ListModelsResponse(_message.Message):
    __slots__ = ("models", "next_page_token")
    MODELS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    models: _containers.RepeatedCompositeFieldContainer[Model]
    next_page_token: str
    def __init__(self, models: _Optional[_Iterable[_Union[Model, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetModelRequest(_message.Message):
    __slots__ = ("name", "with_file", "allow_large_reply")
    NAME_FIELD_NUMBER: _ClassVar[int]
    WITH_FILE_FIELD_NUMBER: _ClassVar[int]
    ALLOW_LARGE_REPLY_FIELD_NUMBER: _ClassVar[int]
    name: str
    with_file: bool
    allow_large_reply: bool
    def __init__(self, name: _Optional[str] = ..., with_file: bool = ..., allow_large_reply: bool = ...) -> None: ...

class GetModelResponse(_message.Message):
    __slots__ = ("model", "file")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    model: Model
    file: bytes
    def __init__(self, model: _Optional[_Union[Model, _Mapping]] = ..., file: _Optional[bytes] = ...) -> None: ...

class CorrespondenceTable(_message.Message):
    __slots__ = ("correspondences", "options")
    CORRESPONDENCES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    correspondences: _containers.RepeatedCompositeFieldContainer[Correspondence]
    options: Options
    def __init__(self, correspondences: _Optional[_Iterable[_Union[Correspondence, _Mapping]]] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class ImportModelRequest(_message.Message):
    __slots__ = ("file", "table", "save_as")
    FILE_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    SAVE_AS_FIELD_NUMBER: _ClassVar[int]
    file: bytes
    table: CorrespondenceTable
    save_as: str
    def __init__(self, file: _Optional[bytes] = ..., table: _Optional[_Union[CorrespondenceTable, _Mapping]] = ..., save_as: _Optional[str] = ...) -> None: ...

class ImportModelResponse(_message.Message):
    __slots__ = ("model",)
    MODEL_FIELD_NUMBER: _ClassVar[int]
    model: Model
    def __init__(self, model: _Optional[_Union[Model, _Mapping]] = ...) -> None: ...

class DeleteModelRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class DeleteModelResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class StoredVocabulary(_message.Message):
    __slots__ = ("name", "digest", "size", "glossed", "notation", "error")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    GLOSSED_FIELD_NUMBER: _ClassVar[int]
    NOTATION_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    name: str
    digest: str
    size: int
    glossed: bool
    notation: Notation
    error: str
    def __init__(self, name: _Optional[str] = ..., digest: _Optional[str] = ..., size: _Optional[int] = ..., glossed: bool = ..., notation: _Optional[_Union[Notation, str]] = ..., error: _Optional[str] = ...) -> None: ...

class SaveVocabularyRequest(_message.Message):
    __slots__ = ("words", "glosses", "name", "notation", "profile")
    class ProfileEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    WORDS_FIELD_NUMBER: _ClassVar[int]
    GLOSSES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NOTATION_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    words: Words
    glosses: _containers.RepeatedScalarFieldContainer[str]
    name: str
    notation: Notation
    profile: _containers.ScalarMap[str, str]
    def __init__(self, words: _Optional[_Union[Words, _Mapping]] = ..., glosses: _Optional[_Iterable[str]] = ..., name: _Optional[str] = ..., notation: _Optional[_Union[Notation, str]] = ..., profile: _Optional[_Mapping[str, str]] = ...) -> None: ...

class SaveVocabularyResponse(_message.Message):
    __slots__ = ("vocabulary", "info")
    VOCABULARY_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    vocabulary: StoredVocabulary
    info: Info
    def __init__(self, vocabulary: _Optional[_Union[StoredVocabulary, _Mapping]] = ..., info: _Optional[_Union[Info, _Mapping]] = ...) -> None: ...

class ListVocabulariesRequest(_message.Message):
    __slots__ = ("page_token",)
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_token: str
    def __init__(self, page_token: _Optional[str] = ...) -> None: ...

class ListVocabulariesResponse(_message.Message):
    __slots__ = ("vocabularies", "next_page_token")
    VOCABULARIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    vocabularies: _containers.RepeatedCompositeFieldContainer[StoredVocabulary]
    next_page_token: str
    def __init__(self, vocabularies: _Optional[_Iterable[_Union[StoredVocabulary, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DeleteVocabularyRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class DeleteVocabularyResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class LookUpRequest(_message.Message):
    __slots__ = ("words", "glosses", "vocabulary", "selection", "options")
    WORDS_FIELD_NUMBER: _ClassVar[int]
    GLOSSES_FIELD_NUMBER: _ClassVar[int]
    VOCABULARY_FIELD_NUMBER: _ClassVar[int]
    SELECTION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    words: Words
    glosses: _containers.RepeatedScalarFieldContainer[str]
    vocabulary: str
    selection: Selection
    options: Options
    def __init__(self, words: _Optional[_Union[Words, _Mapping]] = ..., glosses: _Optional[_Iterable[str]] = ..., vocabulary: _Optional[str] = ..., selection: _Optional[_Union[Selection, _Mapping]] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class LookUpResponse(_message.Message):
    __slots__ = ("ranking", "targets", "target_glosses", "info")
    RANKING_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    TARGET_GLOSSES_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    ranking: Ranking
    targets: Words
    target_glosses: _containers.RepeatedScalarFieldContainer[str]
    info: Info
    def __init__(self, ranking: _Optional[_Union[Ranking, _Mapping]] = ..., targets: _Optional[_Union[Words, _Mapping]] = ..., target_glosses: _Optional[_Iterable[str]] = ..., info: _Optional[_Union[Info, _Mapping]] = ...) -> None: ...

class PredictWordsRequest(_message.Message):
    __slots__ = ("words", "languages", "case_indices", "wanted_languages", "top", "explain", "vocabulary", "options")
    WORDS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    CASE_INDICES_FIELD_NUMBER: _ClassVar[int]
    WANTED_LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    VOCABULARY_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    words: Words
    languages: _containers.RepeatedScalarFieldContainer[str]
    case_indices: _containers.RepeatedScalarFieldContainer[int]
    wanted_languages: _containers.RepeatedScalarFieldContainer[str]
    top: int
    explain: bool
    vocabulary: str
    options: Options
    def __init__(self, words: _Optional[_Union[Words, _Mapping]] = ..., languages: _Optional[_Iterable[str]] = ..., case_indices: _Optional[_Iterable[int]] = ..., wanted_languages: _Optional[_Iterable[str]] = ..., top: _Optional[int] = ..., explain: bool = ..., vocabulary: _Optional[str] = ..., options: _Optional[_Union[Options, _Mapping]] = ...) -> None: ...

class Reason(_message.Message):
    __slots__ = ("sound", "pattern", "count", "cases")
    class PatternEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    SOUND_FIELD_NUMBER: _ClassVar[int]
    PATTERN_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    CASES_FIELD_NUMBER: _ClassVar[int]
    sound: str
    pattern: _containers.ScalarMap[str, str]
    count: int
    cases: int
    def __init__(self, sound: _Optional[str] = ..., pattern: _Optional[_Mapping[str, str]] = ..., count: _Optional[int] = ..., cases: _Optional[int] = ...) -> None: ...

class PredictWordsResponse(_message.Message):
    __slots__ = ("case_indices", "words", "probabilities", "segments", "segment_counts", "reasons", "reason_counts", "vocabulary_indices", "info")
    CASE_INDICES_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    PROBABILITIES_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    SEGMENT_COUNTS_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    REASON_COUNTS_FIELD_NUMBER: _ClassVar[int]
    VOCABULARY_INDICES_FIELD_NUMBER: _ClassVar[int]
    INFO_FIELD_NUMBER: _ClassVar[int]
    case_indices: _containers.RepeatedScalarFieldContainer[int]
    words: _containers.RepeatedScalarFieldContainer[str]
    probabilities: _containers.RepeatedScalarFieldContainer[float]
    segments: _containers.RepeatedScalarFieldContainer[str]
    segment_counts: _containers.RepeatedScalarFieldContainer[int]
    reasons: _containers.RepeatedCompositeFieldContainer[Reason]
    reason_counts: _containers.RepeatedScalarFieldContainer[int]
    vocabulary_indices: _containers.RepeatedScalarFieldContainer[int]
    info: Info
    def __init__(self, case_indices: _Optional[_Iterable[int]] = ..., words: _Optional[_Iterable[str]] = ..., probabilities: _Optional[_Iterable[float]] = ..., segments: _Optional[_Iterable[str]] = ..., segment_counts: _Optional[_Iterable[int]] = ..., reasons: _Optional[_Iterable[_Union[Reason, _Mapping]]] = ..., reason_counts: _Optional[_Iterable[int]] = ..., vocabulary_indices: _Optional[_Iterable[int]] = ..., info: _Optional[_Union[Info, _Mapping]] = ...) -> None: ...
