"""The class's settings and the teacher's own, which other windows may be changing too."""

from collections.abc import Callable

from msgspec import structs

from redraft import storage
from redraft.classroom.folder import Folder
from redraft.classroom.grades import Rubric
from redraft.classroom.joining import later, merged_codes, merged_settings
from redraft.classroom.settings import Settings, Teacher, teacher_path
from redraft.errors import RedraftError

MOST_COMMENTS = 200


class ClassSettings:
    def __init__(self, folder: Folder, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        self.value = self._saved = folder.settings()
        self.trouble = ""
        """Why the last change could not be saved."""

    def reload(self) -> bool:
        """Take in what another window has saved, and say whether that changed anything."""
        before = self.value
        if theirs := self._folder.saved_settings():
            self.value, self._saved = merged_settings(self._saved, self.value, theirs), theirs
        return self.value != before

    def change(self, before: Settings, after: Settings) -> None:
        """Only what differs between the two is changed."""
        self.value = merged_settings(before, after, self.value)
        try:
            self.value = self._saved = self._folder.save_settings(self.value, self._saved)
            self.trouble = ""
        except RedraftError as error:
            self.trouble = str(error)
        if (before.codes, before.teacher) != (after.codes, after.teacher):
            teacher = self._folder.teacher()
            name = later(before.teacher, after.teacher, teacher.name)
            codes = merged_codes(before.codes, after.codes, teacher.codes)
            self._keep(structs.replace(teacher, name=name, codes=codes))
        if before.explain_in != after.explain_in:
            self._keep(structs.replace(self._folder.teacher(), explain_in=after.explain_in))

    def remember(self, comment: str, topic: str) -> None:
        teacher = self._folder.teacher()
        latest = tuple(dict.fromkeys([comment, *teacher.comments]))[:MOST_COMMENTS]
        topics = teacher.comments_by_topic | {topic: (comment, *teacher.comments_by_topic.get(topic, ()))}
        topics = {name: tuple(one for one in latest if one in some) for name, some in topics.items()}
        used = {name: some for name, some in topics.items() if some}
        self._keep(structs.replace(teacher, comments=latest, comments_by_topic=used))

    def keep_rubric(self, name: str, rubric: Rubric | None) -> None:
        """Offer it in other classes, in place of any with that name."""
        teacher = self._folder.teacher()
        others = (each for each in teacher.rubrics if each.name != name)
        self._keep(structs.replace(teacher, rubrics=(rubric, *others) if rubric else tuple(others)))

    def _keep(self, teacher: Teacher) -> None:
        try:
            storage.store(teacher_path(), structs.replace(teacher, version=Teacher().version), private=True)
        except RedraftError as error:
            self._warn(str(error))
