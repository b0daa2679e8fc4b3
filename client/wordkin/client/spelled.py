"""A word in ordinary spelling among transcribed ones."""


class Spelled(str):
    """A word that is read as `spelling`, whatever the notation of its side.

    The readers give one where a row has no transcription and falls back to its written form.
    """

    __slots__ = ()
