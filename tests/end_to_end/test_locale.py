"""Under a locale whose encoding is not UTF-8, as on most of our users' Windows. ASCII is the strictest."""

import os
import subprocess
import sys

SESSION = r"""
import sys, warnings
from pathlib import Path

warnings.filterwarnings("ignore", category=EncodingWarning)
warnings.filterwarnings("error", category=EncodingWarning, module="redraft")

from redraft.child import keep_torch_out
keep_torch_out()

import spacy
from redraft.documents import WRITTEN, new_document, open_document
from redraft.lexicon.spelling import is_word
from redraft.pipeline.error_types import load_errant

assert "caf\xe9" in load_errant(spacy.blank("en")).classifier.spell
assert is_word("caf\xe9")
for suffix in WRITTEN:
    path = Path(sys.argv[1], "essay" + suffix)
    new_document().save("A caf\xe9 in \u6771\u4eac.", path)
    assert open_document(path).text == "A caf\xe9 in \u6771\u4eac."
"""
CHECK = """
from redraft import Checker
assert Checker("cpu").check("I have three cat.").findings[0].message
"""


def run_in_ascii(script, folder):
    environment = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [sys.executable, "-X", "warn_default_encoding", "-c", script, folder]
    result = subprocess.run(command, env=environment, capture_output=True, timeout=300)
    assert result.returncode == 0, result.stderr.decode(errors="replace")


def test_the_word_lists_load_and_essays_are_saved(tmp_path):
    run_in_ascii(SESSION, tmp_path)


def test_a_sentence_is_checked(models, tmp_path):
    run_in_ascii(SESSION + CHECK, tmp_path)
