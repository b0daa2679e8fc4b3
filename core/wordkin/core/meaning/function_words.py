"""The words of a gloss that say nothing, in languages other than English."""

from collections import Counter
from collections.abc import Sequence

SHORT = 3  # letters; the function words of most languages are no longer

# Articles, prepositions, conjunctions, pronouns, copulas, and the "something" of dictionaries.
_BY_LANGUAGE = {
    "Spanish": "el la los las un una unos unas de del a al en con sin por para sobre entre hacia desde y "
    "e o u que como se su sus mi tu lo le es ser estar muy algo alguien tipo clase especie",
    "Portuguese": "o a os as um uma de do da dos das em no na nos nas ao à com sem por pelo pela para sobre "
    "entre e ou que como se seu sua é ser estar muito algo alguém tipo espécie esp",
    "French": "le la les l un une des de du d à au aux en dans sur sous avec sans par pour entre vers "
    "et ou que qu qui comme se s son sa ses ce est être très quelque chose quelqu qqn qqch "
    "sorte espèce",
    "Italian": "il lo la i gli le l un uno una di d del dello della dei delle a al alla da dal in nel "
    "nella con senza per su tra e o che come si suo sua è essere molto qualcosa qualcuno tipo "
    "specie",
    "German": "der die das den dem des ein eine einen einem einer eines von vom zu zum zur in im an am "
    "auf aus bei mit ohne für über unter um und oder wie als sich sein seine ist werden sehr "
    "etwas jemand jemanden jemandem art",
    "Dutch": "de het een van te in op aan uit bij met zonder voor over om en of dat die als zich zijn "
    "is zeer iets iemand soort",
    "Swedish": "en ett den det av till i på från med utan för över om och eller som att sig sin är vara "
    "något någon",
    "Polish": "w we z ze na do od o po przy przez dla bez pod nad i a lub albo że jak się być jest coś "
    "ktoś rodzaj",
    "Russian": "в во на с со из к ко от у о об по при для без под над за до и или а что как который "
    "которая себя свой быть очень либо нибудь то л кто кого чего вид род",
    "Turkish": "bir ve veya ya ile için gibi bu şu de da ki olan olmak etmek çok şey biri tür",
    "Indonesian": "di ke dari dengan untuk pada dalam oleh dan atau yang seperti itu ini adalah sangat "
    "sesuatu seseorang sejenis jenis",
    "Swahili": "ya wa za la cha vya kwa na au katika kama ni kitu aina",
    "Tok Pisin": "bilong long i na o ol wanpela samting kain",
    "Hindi": "का की के को में पर से और या है होना करना एक कोई कुछ लिए वाला प्रकार",
    "Arabic": "من في على إلى عن مع أو و الذي التي ما هو هي شيء نوع",
    "Persian": "از به در با برای و یا که را این آن یک کردن شدن بودن چیزی نوعی",
    "Chinese": "的 之 了 和 或 与 在 子 儿 种 種",
}
_LISTS = [frozenset(words.split()) for words in _BY_LANGUAGE.values()]


def listed_words(phrases: Sequence[Sequence[str]]) -> frozenset[str]:
    """The function words in these phrases, by the list of the language that covers them best."""
    uses = Counter(word for phrase in phrases if len(phrase) > 1 for word in phrase)
    return max(_LISTS, key=lambda words: sum(uses[word] for word in words)).intersection(uses)


def function_words(phrases: Sequence[Sequence[str]]) -> frozenset[str]:
    """The listed ones; and in any language, the short words that only ever stand between others."""
    at_an_end = {word for phrase in phrases for word in (*phrase[:1], *phrase[-1:])}
    between = {word for phrase in phrases for word in phrase if 1 < len(word) <= SHORT} - at_an_end
    return listed_words(phrases) | between
