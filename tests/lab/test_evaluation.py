from redraft.cli import run
from redraft.lab.evaluation.bench import TUNING, Bench
from redraft.text.spans import Sentence

TEXT = "Last week I go to museum with my freind."


def test_evaluate_scores_the_real_models(corpora, models, tmp_path, capsys):
    options = ["--corpora", str(corpora), "--work", str(tmp_path), "--sets", "tuning"]
    assert run(["lab", "evaluate", "degrees", *options]) == 0
    # One error is mended and the annotator's change of taste is missed. The misspelling is mended too.
    assert (
        "| auto | 100.0 / 50.0 / 83.3 | 100.0 / 50.0 / 83.3 | 0.07 | 100.0 | 0.143 |"
        in capsys.readouterr().out
    )


def test_remembered_answers_are_those_of_the_product(corpora, checker, tmp_path):
    expected = [one.text for one in checker.correct(TEXT, n=4, unfiltered=True).sentences[0].candidates]
    for is_remembered in (False, True):
        bench = Bench(corpora, tmp_path, TUNING, None, lambda *_: None)
        if is_remembered:
            bench.models.runtime.run = None
        (candidates,) = bench.candidates([Sentence(0, TEXT)], "auto", 4, unfiltered=True)
        assert [one.text for one in candidates] == expected
