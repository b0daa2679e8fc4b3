"""Each set that is built: its source, who labelled it, and how it is converted."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tools.data import comparative, pairs, texts, vocabularies, word_lists
from tools.data.download import Source

BY, BY_SA, UNSTATED = "CC BY 4.0", "CC BY-SA 4.0", "none stated"
CLDF = ("cldf/*.csv", "cldf/cldf-metadata.json")


class DataSet(NamedTuple):
    path: str
    """Its file or folder in the data folder."""
    source: Source
    convert: Callable[[Path, Path], object]
    """Reads `origin`, and writes the path that it is given."""
    origin: str
    """A file or folder of the repository."""
    credit: str


def _lexibank() -> Iterator[DataSet]:
    for repository, commit, credit in (
        (
            "lexibank/iecor",
            "700b635a04786427b78841489c46eefbe2843509",
            "Heggarty, Anderson & Scarborough 2024",
        ),
        ("lexibank/utoaztecan", "13aaffc2f50124f3e77e6086d6a1ff5a9e5c1653", "Greenhill et al. 2022"),
        ("lexibank/galuciotupi", "64c6213a51b618ea9bd76e6321e388918ae6c0f9", "Galucio et al. 2015"),
        ("lexibank/crossandean", "94ff25ef0037f88afc301f950e56d8b8708e6c21", "Blum et al. 2023"),
        (
            "lexibank/birchallchapacuran",
            "bedad2f5faa179f76e484e7904382bb608c96131",
            "Birchall, Dunn & Greenhill 2016",
        ),
        ("lexibank/savelyevturkic", "4a540590580f0981d1c5679668cd08578f856de2", "Savelyev & Robbeets 2020"),
        ("lexibank/leeainu", "6f11257c804e0cb412696c141000b82324d3b6a2", "Lee & Hasegawa 2013"),
        (
            "pano-tacanan-history/blumpanotacana",
            "5532c2a57e787ec3f824f651f2ffcb6417823c3a",
            "Blum et al. 2024",
        ),
        ("lexibank/walworthpolynesian", "515aa7fd5210949e79b57d5dd5dfb8a8ae9644d7", "Walworth 2018"),
    ):
        name = Path(repository).name
        is_sample = name == "birchallchapacuran"
        source = Source(repository, commit, ("cldf",) if is_sample else CLDF, BY)
        convert = word_lists.iecor if name == "iecor" else word_lists.lexibank
        yield DataSet(f"wordlists/train/{name}.tsv", source, convert, ".", credit)
        if is_sample:
            yield DataSet("native/cldf-chapacuran", source, shutil.copytree, "cldf", credit)


def _training_lists() -> Iterator[DataSet]:
    source = Source(
        "evolaemp/svmcc", "365af7d4d216b3179bf3f81a4200c8b41c785888", ("data/datasets/*.tsv",), BY_SA
    )
    for name, credit in {
        "abvd": "Greenhill et al. 2008",
        "bai": "Wang 2006",
        "chinese_2004": "Hou 2004",
        "japanese": "Hattori 1973",
        "ob_ugrian": "Zhivlov 2011",
        "mayan": "Brown 2008",
        "mon_khmer": "Peiros 1998",
    }.items():
        yield DataSet(
            f"wordlists/train/{name}.tsv", source, word_lists.svmcc, f"data/datasets/{name}.tsv", credit
        )


def _test_lists() -> Iterator[DataSet]:
    source = Source(
        "SequenceComparison/kesslersignificance",
        "f5042544442d41949919b563e5a7b9b78660e5a9",
        ("raw/comparanda.xml", "raw/KSL.csv"),
        BY,
    )
    for name, part in (("kessler", "WORD"), ("kessler_stem", "STEM")):
        yield DataSet(
            f"wordlists/test/{name}.tsv",
            source,
            partial(word_lists.kessler, part=part),
            "raw/comparanda.xml",
            "Kessler 2001",
        )
    yield DataSet("native/lingpy-kessler.csv", source, shutil.copyfile, "raw/KSL.csv", "Kessler 2001")

    source = Source(
        "glottobank/potential-of-cognate-detection",
        "8f6685b92bfde9d20ee97f54be9c32bf9f5b9f3d",
        ("code/D_test_*[0-9].tsv",),
        UNSTATED,
    )
    for title, credit in {
        "Bahnaric-200-24": "Sidwell 2015",
        "Chinese-180-18": "Beijing Daxue 1964",
        "Huon-140-14": "McElhanon 1967",
        "Romance-110-43": "Saenko 2015",
        "Tujia-109-5": "Starostin 2013",
        "Uralic-173-8": "Syrjänen et al. 2013",
    }.items():
        name = title.split("-")[0].lower()
        yield DataSet(
            f"wordlists/test/{name}.tsv", source, word_lists.lingpy, f"code/D_test_{title}.tsv", credit
        )
    yield DataSet(
        "native/lingpy-tujia.tsv", source, shutil.copyfile, "code/D_test_Tujia-109-5.tsv", "Starostin 2013"
    )

    source = Source(
        "lexibank/abvd",
        "982a15f03c2ad4fd60d463babae059ab40b4d4cf",
        tuple(f"raw/{number}.xml" for number in word_lists.SANTO),
        BY,
    )
    yield DataSet(
        "wordlists/test/abvd_santo.tsv",
        source,
        word_lists.santo,
        ".",
        "Greenhill, Blust & Gray 2008; lists by Guy, Tryon and others",
    )


def _vocabularies() -> Iterator[DataSet]:
    lexicons = (f"Data/{name}.xml" for name in vocabularies.ALGONQUIAN.values())
    source = Source(
        "ajstarna/SemaPhoR",
        "77b33316026dc722ef6103ea7c0535336e07af5e",
        (*lexicons, "Data/GoldSetsAlgonquian.txt"),
        UNSTATED,
    )
    credit = "Hewson 1993 and 1999, as sampled by St Arnaud, Beck & Kondrak 2017"
    for name, nouns_only in (("algonquian", False), ("algonquian_nouns", True)):
        yield DataSet(
            f"vocabularies/test/{name}.tsv",
            source,
            partial(vocabularies.algonquian, nouns_only=nouns_only),
            "Data",
            credit,
        )

    source = Source("lexibank/csd", "e884fd7f1a52035078938da2c05bc00c9898c444", CLDF, BY)
    yield DataSet(
        "vocabularies/test/siouan.tsv",
        source,
        vocabularies.siouan,
        ".",
        "Rankin, Carter, Jones, Koontz, Rood & Hartmann 2015",
    )

    tables = ("cldf/cognates.csv", "cldf/cognatesetreferences.csv", "cldf/glosses.csv")
    source = Source("lexibank/tlopo", "9f6b3a31d8f260ca27f127bd6582f5f1a121fed4", tables, BY)
    yield DataSet(
        "vocabularies/train/oceanic.tsv",
        source,
        vocabularies.oceanic,
        "cldf",
        "Ross, Pawley & Osmond, The lexicon of Proto Oceanic",
    )

    source = Source(
        "lexibank/acd",
        "d7be1bfc029784ceefd2ac4b3fab3561265bbda3",
        ("raw/acd-l_[bcit].htm", "cldf/protoforms.csv"),
        BY,
    )
    yield DataSet(
        "vocabularies/train/austronesian.tsv", source, vocabularies.austronesian, ".", "Blust & Trussel 2020"
    )


def _pairs() -> Iterator[DataSet]:
    file = "Resources/BG-RU-Dictionary-Huge-59582-Words.csv"
    source = Source(
        "nakov/cognates-and-false-friends-tools",
        "6fed9b5b413dee0689caae00e926c4129653b021",
        (file,),
        UNSTATED,
    )
    yield DataSet("spelling/test/bg-ru.tsv", source, pairs.bulgarian_russian, file, "S. Nakov 2009")

    origins = {
        f"names/{split}/{script}.tsv": f"data/wd_{script}_{percent}"
        for split, percent in (("train", 80), ("test", 20))
        for script in ("arabic", "chinese", "katakana", "russian")
    }
    source = Source(
        "steveash/NETransliteration-COLING2018",
        "5d5f59e561ecea45a6d3602121e1049baa7a76c3",
        tuple(origins.values()),
        "CC0",
    )
    for path, origin in origins.items():
        yield DataSet(
            path, source, pairs.names, origin, "Merhav & Ash 2018, from Wikidata; paired by program"
        )


def _sentences() -> Iterator[DataSet]:
    source = Source(
        "thompsonb/vecalign",
        "f37262758955133d0c9ef1fdff45eba25842a62c",
        ("bleualign_data/dev.*", "bleualign_data/test*"),
        "GPL-2.0",
    )
    for split, part in (("train", "dev"), ("test", "test")):
        yield DataSet(
            f"sentences/{split}/textberg-de-fr-{part}",
            source,
            partial(texts.text_berg, part=part),
            ".",
            "Sennrich & Volk 2010",
        )

    folder = "eval_data/parice"
    source = Source("steinst/SentAlign", "b86f165c0957dcbd2833cdabe10803dad1253931", (folder,), BY)
    yield DataSet(
        "sentences/test/parice-en-is",
        source,
        texts.parice,
        folder,
        "Barkarson & Steingrímsson 2019; Steingrímsson, Loftsson & Way 2023",
    )

    folder = "dat/novels/Candide_EN-EL"
    source = Source(
        "fyvo/TransReadAlignments",
        "12efc3bab7667da6a2757bf14d4025452a1bc31f",
        (f"{folder}/Candide_*.xml",),
        BY_SA,
    )
    yield DataSet("sentences/test/candide-en-el", source, texts.candide, folder, "Xu & Yvon 2016")


def _word_alignments() -> Iterator[DataSet]:
    source = Source(
        "SapienzaNLP/XL-WA",
        "f5c9ea26daa4e53e5f3fa133a45e1bede1db816d",
        ("data/bg", "data/es"),
        "CC BY-NC-SA 4.0",
    )
    for language in ("bg", "es"):
        for split, part in (("train", "dev"), ("test", "test")):
            yield DataSet(
                f"word-alignments/{split}/xlwa-en-{language}-{part}",
                source,
                texts.xl_wa,
                f"data/{language}/{part}.tsv",
                "Martelli et al. 2023",
            )

    source = Source(
        "neulab/awesome-align", "5f150d45bbe51e167daf0a84abebaeb07c3323d1", ("examples/enfr.*",), UNSTATED
    )
    yield DataSet(
        "word-alignments/test/hansards-en-fr", source, texts.hansards, "examples", "Mihalcea & Pedersen 2003"
    )


def _alignments() -> Iterator[DataSet]:
    file = "data/bdpa/covington.psa"
    source = Source("pavelsof/ipavec", "0091d725b5a941d93c472629bebc8720ea2d1c56", (file,), "GPL-3.0")
    yield DataSet(
        "wordlists/covington-alignments.tsv",
        source,
        comparative.covington,
        file,
        "Covington 1996, by way of List & Prokić 2014",
    )

    source = Source("lexibank/bdpa", "e1e3aeab3190742c98a2d15c7378aefe26451d8d", ("raw/msa",), BY)
    for split, families in (
        ("train", "Andean Bai Bulgarian Norwegian Slavic"),
        ("test", "Germanic Ob-Ugrian Romance Sinitic"),
    ):
        for family in families.split():
            name, convert = family.lower().replace("-", "_"), partial(comparative.alignments, family=family)
            yield DataSet(f"alignments/{split}/{name}.tsv", source, convert, "raw/msa", "List & Prokić 2014")


def _reflexes() -> Iterator[DataSet]:
    training = "abrahammonpa allenbai backstromnorthernpakistan castrosui davletshinaztecan hantganbangime"
    training += " hattorijaponic listsamplesize mannburmish"
    surprise = "beidazihui birchallchapacuran bodtkhobwa bremerberta deepadungpalaung hillburmish"
    surprise += " kesslersignificance luangthongkumkaren wangbai"
    source = Source(
        "sigtyp/ST2022",
        "03094435cba4293ce0eea383036cab78499ad50d",
        ("data*/*/training-0.10.tsv", "data*/*/solutions-0.10.tsv", "data*/*/cognates.tsv"),
        "MIT",
    )
    for split, folder, names in (("train", "data", training), ("test", "data-surprise", surprise)):
        for name in names.split():
            yield DataSet(
                f"reflexes/{split}/{name}.tsv",
                source,
                comparative.reflexes,
                f"{folder}/{name}",
                "List et al. 2022, from Lexibank; some sets were found by LingPy",
            )


def _protoforms() -> Iterator[DataSet]:
    origins = {
        f"protoforms/{split}/{family.lower()}.tsv": f"results/testitems/{family}"
        for split, family in (("train", "Romance"), ("test", "Bai"), ("test", "Burmish"), ("test", "Karen"))
    }
    source = Source(
        "lingpy/supervised-reconstruction-paper",
        "aa1f1ed15ce9f23ad768464bb680309ae90b8867",
        tuple(origins.values()),
        BY,
    )
    for path, origin in origins.items():
        yield DataSet(
            path,
            source,
            comparative.protoforms,
            origin,
            "List, Forkel & Hill 2022; Romance from Meloni et al. 2021; Bai's sets found by LingPy",
        )

    folder = "data/chinese_wikihan2022"
    source = Source("cmu-llab/dpd", "45a8efae7cbb36feedf1beda1f70e33dd021a4b9", (folder,), "CC0")
    yield DataSet(
        "protoforms/test/wikihan.tsv",
        source,
        comparative.wikihan,
        folder,
        "Chang et al. 2022, as split by Lu, Wang & Mortensen 2024",
    )


def _partial_cognates() -> Iterator[DataSet]:
    origins = {
        "bai": "data/Bai-110-9.tsv",
        "chinese": "data/Chinese-180-18.tsv",
        "tujia": "data/Tujia-109-5.tsv",
    }
    source = Source(
        "lingpy/partial-cognate-detection",
        "2089b49dcf3f8804219c98918e3db07f62c659d8",
        tuple(origins.values()),
        "GPL-3.0",
    )
    for name, origin in origins.items():
        yield DataSet(
            f"partial/test/{name}.tsv",
            source,
            comparative.partial_by_tones,
            origin,
            "List, Lopez & Bapteste 2016",
        )

    source = Source("lexibank/deepadungpalaung", "fa33308ebb78db24057daa16cb418d00a7504837", CLDF, BY)
    yield DataSet(
        "partial/test/deepadungpalaung.tsv",
        source,
        comparative.partial_in_cldf,
        ".",
        "Deepadung, Buakaw & Rattanapitak 2015",
    )


def _loans() -> Iterator[DataSet]:
    source = Source(
        "lexibank/sabor", "fdb1b40d80e96808aff32194774f7fd208e64aec", ("splits/CV10-fold-*-test.tsv",), BY
    )
    yield DataSet("loans/test/sabor.tsv", source, comparative.sabor, "splits", "Miller & List 2023")


SETS = [
    *_lexibank(),
    *_training_lists(),
    *_test_lists(),
    *_vocabularies(),
    *_pairs(),
    *_sentences(),
    *_word_alignments(),
    *_alignments(),
    *_reflexes(),
    *_protoforms(),
    *_partial_cognates(),
    *_loans(),
]
