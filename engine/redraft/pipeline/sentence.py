"""One sentence's way through the engine. Each stage is in the module that bears its name."""

from redraft.pipeline.describe import DescribedCandidate, DescribedFinding, describe, describe_candidate
from redraft.pipeline.detect import detect, detect_by_dictionary
from redraft.pipeline.judge import judge, left_unfixed, unchanged
from redraft.pipeline.propose import propose
from redraft.pipeline.read import read
from redraft.pipeline.runner import Runner
from redraft.pipeline.select import Choice, select
from redraft.pipeline.suspects import find_suspects
from redraft.pipeline.values import Clues, Suspect
from redraft.text.options import Detection
from redraft.text.spans import Sentence


def check(run: Runner, sentence: Sentence, detection: Detection) -> tuple[DescribedFinding, ...]:
    clues = run(read, sentence)
    if not clues.reading.has_letters:
        return ()
    if detection.detector == "dictionary":
        scores = run(detect_by_dictionary, clues, detection)
        suspects = run(find_suspects, clues, run(propose, clues, clues.degree), scores)
        return run(describe, clues, suspects)
    least = run.toolkit.calibration.underline[detection.sensitivity]
    return tuple(one for one in run(describe, clues, suspects_of(run, clues)) if one.finding.score >= least)


def correct(run: Runner, sentence: Sentence, choice: Choice, unfixed: bool) -> tuple[DescribedCandidate, ...]:
    clues = run(read, sentence)
    if not clues.reading.has_letters:
        return (DescribedCandidate((), 1 if choice.degree == "auto" else choice.degree, 0.0, ()),)
    degree = clues.degree if choice.degree == "auto" else choice.degree
    best = unchanged(clues, degree) if clues.is_quiet else run(judge, clues, run(propose, clues, degree))
    suspects = suspects_of(run, clues) if unfixed or choice.n > 1 else ()
    return tuple(
        run(describe_candidate, clues, one, run(left_unfixed, clues, suspects, one.edits) if unfixed else ())
        for one in run(select, clues, best, suspects, choice)
    )


def suspects_of(run: Runner, clues: Clues) -> tuple[Suspect, ...]:
    """It hears the corrector at the degree that Auto chooses, so one search serves underlines and panel."""
    if clues.is_quiet:
        return ()
    proposal = run(propose, clues, clues.degree)
    return run(find_suspects, clues, proposal, run(detect, clues, proposal))
