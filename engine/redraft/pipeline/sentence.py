"""One sentence's way through the engine. Each stage is in the module that bears its name."""

from redraft.pipeline.describe import DescribedCandidate, describe, describe_candidate
from redraft.pipeline.detect import detect, detect_by_dictionary
from redraft.pipeline.judge import is_half_done, judge, judge_again, unchanged
from redraft.pipeline.propose import propose, propose_again
from redraft.pipeline.read import read
from redraft.pipeline.respelling import respell
from redraft.pipeline.runner import Runner
from redraft.pipeline.select import Choice, select, select_more
from redraft.pipeline.suspects import early_suspects, find_suspects, left_unfixed
from redraft.pipeline.tie import tie
from redraft.pipeline.values import Clues, Proposal, Suspect
from redraft.text.options import Detection, Spelling
from redraft.text.results import Finding
from redraft.text.spans import Sentence


def check(run: Runner, sentence: Sentence, spelling: Spelling, detection: Detection) -> tuple[Finding, ...]:
    clues = run(read, sentence, spelling)
    if detection.detector == "dictionary" and clues.reading.has_letters:
        scores = run(detect_by_dictionary, clues, detection)
        suspects = run(find_suspects, clues, run(respell, clues), corrections_of(run, clues), scores)
        return run(describe, clues, suspects)
    least = run.toolkit.calibration.underline[detection.sensitivity]
    return tuple(one for one in run(describe, clues, suspects_of(run, clues)) if one.score >= least)


def check_early(
    run: Runner, sentence: Sentence, spelling: Spelling, detection: Detection
) -> tuple[Finding, ...]:
    """Underlines without suggestions, to draw while `check` is at work."""
    clues, least = run(read, sentence, spelling), run.toolkit.calibration.underline[detection.sensitivity]
    return run(describe, clues, run(early_suspects, clues, unchanged(clues), least))


def correct(
    run: Runner, sentence: Sentence, spelling: Spelling, choice: Choice
) -> tuple[DescribedCandidate, ...]:
    clues = run(read, sentence, spelling)
    respellings, corrections = run(respell, clues), corrections_of(run, clues)
    chosen = [run(select, clues, respellings, corrections[0], choice.degree)]
    suspects = suspects_of(run, clues)
    if choice.n > 1:
        chosen += run(select_more, clues, respellings, corrections, suspects, chosen[0], choice)
    return tuple(
        run(describe_candidate, clues, one, run(left_unfixed, clues, suspects, one)) for one in chosen
    )


def corrections_of(run: Runner, clues: Clues) -> tuple[Proposal, ...]:
    """The least changes that may finish the sentence, the best first. Underlines and panel share them."""
    if clues.is_quiet:
        return (unchanged(clues),)
    judged = run(judge, clues, run(propose, clues, run(respell, clues)))
    if is_half_done(run.toolkit.calibration, judged[0]):
        judged = run(judge_again, clues, judged, run(propose_again, clues, judged[0]))
    return run(tie, clues, judged)


def suspects_of(run: Runner, clues: Clues) -> tuple[Suspect, ...]:
    if clues.is_quiet:
        return ()
    corrections = corrections_of(run, clues)
    return run(find_suspects, clues, run(respell, clues), corrections, run(detect, clues, corrections))
