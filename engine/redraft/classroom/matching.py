"""Which submission each file is. Its words or the school's system say so. In doubt it is new, and we ask."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from msgspec import structs

from redraft.classroom.assignment import HandIn
from redraft.classroom.drafts import carried, restored, unrelated_to
from redraft.classroom.file_names import base_of
from redraft.classroom.joining import from_copy
from redraft.classroom.likeness import SAME_ESSAY, Likeness, digest, fingerprint
from redraft.classroom.review import Review, Submission
from redraft.classroom.stand_ins import places_in
from redraft.classroom.store import Record, filed_as

Item = TypeVar("Item")


def started(review: Review, file: Path, taken: Collection[str] = (), handed: HandIn | None = None) -> Review:
    """A new submission. Two copies of Redraft that see the same new file give it the same id."""
    name, text = filed_as(file), fingerprint(review.text)
    if handed and handed.student:
        return structs.replace(review, submission=Submission(handed.id, handed.student, name))
    ids = (digest(name, text, str(number)) for number in itertools.count())
    id = next(id for id in ids if id not in taken)
    return structs.replace(review, submission=Submission(id, id, name))


class Matching:
    """`texts` has a blank review of each file that could be read, and `unread` has the other files.

    `handed` has the files that are still as a download brought them.
    """

    def __init__(
        self,
        texts: Mapping[Path, Review],
        unread: Iterable[Path],
        records: Iterable[Record],
        handed: Mapping[Path, HandIn],
    ) -> None:
        self._handed = handed
        self._signed = {file: each for file, each in handed.items() if each.student}
        self._texts, self._unread = texts, set(map(filed_as, unread))
        self._prints = {file: fingerprint(review.text) for file, review in texts.items()}
        self._with_text = _grouped(texts, lambda file: [self._prints[file]])
        self._with_name = _grouped(texts, lambda file: [filed_as(file)])
        self._all = {record.submission.id: record for record in records}
        self._free = self._with_earlier_drafts()
        self.found: dict[Path, Record] = {}
        for file, each in self._signed.items():
            if each.id in self._free:
                self._take(file, each.id)
        self._match_unchanged()
        self._match_by_text(lambda record: [record.review])
        self._match_by_text(lambda record: record.drafts)
        self._match_new_drafts()
        self.reviews = {file: self._review(file) for file in texts}

    @property
    def absent(self) -> list[Review]:
        """The marked submissions that no file was found to be."""
        return [record.review for record in self._free.values() if record.review.has_work]

    def doubts(self, senders: Collection[str]) -> dict[Path, tuple[Review, ...]]:
        """For each file, the marking that may be its own. `senders` are the students of a school's system."""
        present = {review.submission.student for review in self.reviews.values()}
        absent = [old for old in self.absent if old.submission.student not in present]
        by_name = _grouped(absent, lambda old: [old.submission.file])
        by_student = _grouped(absent, lambda old: [old.submission.student])
        by_text = _grouped(absent, lambda old: _prints([old, *self._free[old.submission.id].drafts]))
        replaced = _grouped(self._replaced_drafts(), lambda old: _prints([old]))
        by_base = _grouped([*self.reviews.values(), *absent], _bases)
        doubts = {}
        for file, review in self.reviews.items():
            ours, text = review.submission, self._prints[file]
            if ours.follows:
                continue  # The teacher has said whose it is.
            alike = self._likeness.of(review.text, ours.student) if absent else {}
            similar = [old for student in sorted(alike) for old in by_student[student]]
            possible = {
                old.submission.id: old
                for old in (*by_text[text], *replaced[text], *similar, *by_name[ours.file])
                if old.submission.student != ours.student
                and old.submission.id not in ours.unrelated
                and not _holds_all_of(review, old)
            }
            possible |= {old.submission.id: old for old in self._drafts_before(file, by_base)}
            # The school's system has said that two of its students are two.
            others = senders if file in self._signed else ()
            if found := tuple(old for old in possible.values() if old.submission.student not in others):
                doubts[file] = found
        return doubts

    def _drafts_before(self, file: Path, by_base: Mapping[str, list[Review]]) -> list[Review]:
        """The essays that `NAME.marked.docx` or `NAME (1).docx` may be the next draft of."""
        review, (base, rank) = self.reviews[file], base_of(file.stem)
        if rank == (0, 0) or file in self._signed:
            return []
        ours, named = review.submission, [old for old in by_base[base.casefold()] if old is not review]
        # A computer numbers any two files that have one name, so a number says little unless the words agree.
        if not rank[0]:
            named = named if len(named) == 1 and named[0].has_work and file not in self._handed else []
        alike = [old for each in self._among_present.of(review.text, ours.student) for old in self._of[each]]
        earlier = [
            old
            for old in (*named, *alike)
            if base_of(Path(old.submission.file).stem)[1] < rank
            and old.submission.student != ours.student
            and old.submission.id not in ours.unrelated
        ]
        followed = {id for old in earlier for id in old.submission.follows}
        return [old for old in earlier if old.submission.id not in followed]

    @cached_property
    def _among_present(self) -> Likeness:
        return Likeness(self.reviews.values())

    @cached_property
    def _of(self) -> dict[str, list[Review]]:
        return _grouped(self.reviews.values(), lambda review: [review.submission.student])

    def _replaced_drafts(self) -> Iterator[Review]:
        """The marked drafts of the essays that are here, other than the one that each has now."""
        for file, record in self.found.items():
            for draft in (record.review, *record.drafts):
                if draft.has_work and fingerprint(draft.text) != self._prints[file]:
                    yield structs.replace(draft, submission=self.reviews[file].submission)

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(record.review for record in (*self._free.values(), *self.found.values()))

    @property
    def _unmatched(self) -> list[Path]:
        return [file for file in self._texts if file not in self.found and file not in self._signed]

    def _take(self, file: Path, id: str) -> None:
        self.found[file] = self._free.pop(id)

    def _with_earlier_drafts(self) -> dict[str, Record]:
        """A submission that another follows is only a draft of it, unless it still has a file of its own."""
        records = dict(self._all)
        names = Counter(record.submission.file for record in records.values())
        signed = {each.id for each in self._signed.values()}
        for id, record in self._all.items():
            for other in record.submission.follows:
                if other != id and other not in signed and {id, other} <= records.keys():
                    earlier = records[other]
                    if not self._has_own_file(earlier, record, names):
                        drafts = (*records[id].drafts, earlier.review, *earlier.drafts)
                        records[id] = replace(record, drafts=drafts)
                        del records[other]
        return records

    def _has_own_file(self, earlier: Record, later: Record, names: Counter[str]) -> bool:
        """One with its text, or with a name that no other submission has taken over."""
        name = earlier.submission.file
        edited = self._with_name[name] if names[name] == 1 else []
        files = set(self._with_text[fingerprint(earlier.review.text)] or edited)
        named = set(self._with_name[later.submission.file])
        return bool(files and (files | set(self._with_text[fingerprint(later.review.text)])) - named)

    def _match_unchanged(self) -> None:
        for id, record in list(self._free.items()):
            for file in self._with_name[record.submission.file]:
                old, new = record.review.text, self._texts[file].text
                unchanged = self._prints[file] == fingerprint(old) or places_in(new, old)
                if unchanged and file not in self.found and file not in self._signed and id in self._free:
                    self._take(file, id)

    def _match_by_text(self, versions: Callable[[Record], Iterable[Review]]) -> None:
        """A renamed or restored file, if no other file or submission has the same text."""
        ids = _grouped(self._free, lambda id: _prints(versions(self._free[id])))
        files = _grouped(self._unmatched, lambda file: [self._prints[file]])
        pairs = [(same[0], ids[text][0]) for text, same in files.items() if len(same) == len(ids[text]) == 1]
        claims = _grouped(pairs, lambda pair: [pair[1]])
        known = {file for file, _ in pairs}
        for file, id in pairs:
            if len(claims[id]) == 1 and not self._may_be_a_copy(file, self._free[id], known):
                self._take(file, id)

    def _may_be_a_copy(self, file: Path, record: Record, known: Collection[Path]) -> bool:
        """The file that had the text is still there, and may be the next draft, while this is another's."""
        name, student = record.submission.file, record.submission.student
        if not record.review.has_work or filed_as(file) == name:
            return False
        rivals = [each for each in self._with_name[name] if each not in known and each not in self.found]
        return name in self._unread or any(student in self._likeness.of(self._texts[r].text) for r in rivals)

    def _match_new_drafts(self) -> None:
        """A file that is much like the essay it replaced, when nothing else is like either."""
        if not self._free or not (files := self._unmatched):
            return
        by_student = _grouped(self._free, lambda id: [self._free[id].submission.student])
        by_text = _grouped(self._free, lambda id: _prints([self._free[id].review, *self._free[id].drafts]))
        alike = {file: self._likeness.of(self._texts[file].text) for file in files}
        related = {
            file: {*by_text[self._prints[file]], *(id for each in alike[file] for id in by_student[each])}
            for file in files
        }
        claims = _grouped(files, lambda file: related[file])
        for file in files:
            if len(related[file]) == 1 and claims[id := min(related[file])] == [file]:
                submission = self._free[id].submission
                if submission.file == filed_as(file) and alike[file].get(submission.student, 0) >= SAME_ESSAY:
                    self._take(file, id)

    def _review(self, file: Path) -> Review:
        fresh, text = self._texts[file], self._prints[file]
        if (record := self.found.get(file)) is None:
            return started(fresh, file, self._all, self._signed.get(file))
        review = record.review
        if fingerprint(review.text) != text:
            draft = next((draft for draft in record.drafts if fingerprint(draft.text) == text), None)
            review = restored(draft, review) if draft else review
        review = carried(review, fresh)
        if review.submission.file == filed_as(file):
            return review
        if review.has_work:
            # It is known by its text, so the name that it has taken from a missing essay raises no question.
            had_name = (old.review for old in self._free.values() if old.submission.file == filed_as(file))
            review = unrelated_to(review, had_name)
        return structs.replace(review, submission=replace(review.submission, file=filed_as(file)))


def _bases(review: Review) -> set[str]:
    """What its exports are called, less `.marked`."""
    name = review.submission.file
    return {name.casefold(), base_of(Path(name).stem)[0].casefold()}


def _holds_all_of(review: Review, other: Review) -> bool:
    """Version 1 left a review behind under each name that an essay had."""
    return fingerprint(review.text) == fingerprint(other.text) and not from_copy(review, other)


def _prints(reviews: Iterable[Review]) -> set[str]:
    return {fingerprint(review.text) for review in reviews}


def _grouped(items: Iterable[Item], keys: Callable[[Item], Iterable[str]]) -> dict[str, list[Item]]:
    """A missing key gives an empty list."""
    groups: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        for key in keys(item):
            groups[key].append(item)
    return groups
