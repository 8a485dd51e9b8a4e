import lzma

import pytest

from redraft.errors import RedraftError
from redraft.lab.word_list import build_word_list


def test_the_list_pairs_spellings_and_leaves_out_rare_lookalikes(tmp_path):
    lists = {
        "english-words.10": "for four with cat's",
        "english-words.70": "wich zeugma",
        "english-words.95": "zyzzyva",
        "british-words.10": "colour",
        "american-words.10": "color",
    }
    for name, words in lists.items():
        (tmp_path / name).write_text(words, encoding="utf-8")
    lines = lzma.decompress(build_word_list(tmp_path, ["with"] * 100)).decode().splitlines()
    assert lines == ["color3", "colour3 color", "for3", "four3", "with5", "zeugma0"]


def test_a_folder_without_lists_is_named(tmp_path):
    with pytest.raises(RedraftError, match="no SCOWL word lists"):
        build_word_list(tmp_path, [])
