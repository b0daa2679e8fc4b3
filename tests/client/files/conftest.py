import pytest


@pytest.fixture
def file(tmp_path):
    """Write a file. In text, | stands for a tab."""

    def write(content, name="words.tsv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.replace("|", "\t").encode())
        return path

    return write
