"""The most that one call may ask for. Each is checked before the work that it bounds."""

WORD_CHARACTERS = 1_024
WORD_SEGMENTS = 256  # the kernels' 16-bit scores are safe up to here
GLOSS_CHARACTERS = 20_000
# The segments of one side. Only a profile can make so many of so few characters.
SPARE_SEGMENTS, SEGMENTS_PER_CHARACTER = 10_000_000, 4
WORDS = 1_000_000  # on each side of a vocabulary ranking
STORED_WORDS, VOCABULARY_BYTES = 5_000_000, 1 << 30
LOOKUP_WORDS, MATCHES = 10_000, 1_000  # in one request; and for each word
PAIRS = 2_000_000
RESULTS = 20_000_000
EXPLANATIONS = 100_000
SYMBOLS = 100_000  # distinct ones on one side; a step over all of them cannot be interrupted
SOUNDS = 2_000  # distinct sounds on one side
PROFILE_ROWS = 5_000
GRAPHEME_CHARACTERS = 64  # in a cell of a profile
RELATED_PAIRS = 50_000_000  # pairs of entries whose glosses are related
CORRESPONDENCES = 100_000
RULE_SEGMENTS = 8  # on one side of a correspondence
CELLS = 2 * 10**14  # source segments times target segments, on the vector kernel
SCALAR_CELLS = 10**11  # the same, for methods that score one pair at a time
MODEL_BYTES = 32 << 20
MODEL_ITEMS, MODEL_VALUES = 300_000, 1_500_000  # in one list of a file; and in all, beside its examples
VALUE_BYTES = 32 << 20  # of one text or file that a server receives; it is copied in one step
NESTED_BYTES = 16 << 20  # in the rows and maps of a request
DOCUMENTS = 1_000_000  # on each side
DOCUMENT_LINES = 1_000_000
BEAD_LINES = 100  # on one side of a bead that the caller lists
LINE_TOKENS = 2_000  # in a sentence-aligned corpus; a longer line is reported and left out
CORPUS_TOKENS = 1_000_000_000
CORPUS_WORDS = 10_000_000  # distinct tokens on one side
LANGUAGES = 1_000
SYNONYMS = 2_000  # words with one meaning, over all languages
CANDIDATES = 100  # predicted for one case
PREDICTIONS, EXPLAINED_PREDICTIONS = 2_000_000, 20_000  # candidates in one request; and with their reasons
PREDICTOR_SYMBOLS = 20_000  # distinct ones, over all its languages
LANGUAGE_SYMBOLS = 10_000_000  # a predictor's languages times those
