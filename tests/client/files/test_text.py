import bz2
import gzip
import lzma

import pytest

from wordkin.client.errors import InvalidInput
from wordkin.client.files import read_lines

COMPRESSORS = [("gz", gzip.compress), ("bz2", bz2.compress), ("XZ", lzma.compress)]
TEXT = "".join(f"línea {number}\n" for number in range(3000))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lines_are_what_wc_counts(file, encoding):
    path = file("a\u2028b\x0c\x85c\r\n\none\rtwo\r\r\n d ".encode(encoding))
    assert list(read_lines(path)) == ["a\u2028b\x0c\x85c", "", "one two", " d "]


def test_a_text_whose_lines_all_end_in_cr_is_not_taken_for_one_line(file):
    with pytest.raises(InvalidInput, match="CR alone"):
        list(read_lines(file("one\rtwo\r")))


def test_byte_order_marks_of_joined_files_are_dropped(file):
    assert list(read_lines(file("\ufeffuno\n\ufeffdos \ufefftres\n"))) == ["uno", "dos tres"]


@pytest.mark.parametrize(("suffix", "compress"), COMPRESSORS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_compressed_text(file, suffix, compress, encoding):
    assert list(read_lines(file(compress(TEXT.encode(encoding)), f"a.{suffix}"))) == TEXT.splitlines()


@pytest.mark.parametrize(("suffix", "compress"), COMPRESSORS)
@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: data[:20] + bytes(9) + data[29:], lambda _: b"plain text here"],
)
def test_damaged_compression_is_named(file, suffix, compress, damage):
    with pytest.raises(InvalidInput, match=rf"a\.{suffix}: is cut short or damaged"):
        list(read_lines(file(damage(compress(TEXT.encode())), f"a.{suffix}")))


def test_a_named_encoding(file):
    assert list(read_lines(file("水\n火\n".encode("gbk")), encoding="gbk")) == ["水", "火"]


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        (None, "line 2: .* not in the UTF-8 .* --encoding"),
        ("cp1252", "line 2: .* not in the CP1252"),
        ("utf-16", "not in the UTF-16"),
        ("klingon", "not a known encoding"),
        ("hex", "not a known encoding"),
    ],
)
def test_a_wrong_encoding(file, encoding, message):
    with pytest.raises(InvalidInput, match=message):
        list(read_lines(file(b"one\ntw\x81\n"), encoding=encoding))
