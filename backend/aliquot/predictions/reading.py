"""Files of new samples as a draft, which gives their preview and their notes' fixes."""

import threading
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from cachetools import LRUCache, cached
from sqlalchemy.orm import Session

from aliquot.analyses.models import Analysis
from aliquot.errors import listing
from aliquot.experiments.drafts import Draft, draft_files, inherited_options
from aliquot.jobs.errands import Errands, lane_for
from aliquot.jobs.pieces import measure
from aliquot.jobs.results import stored_result
from aliquot.portable.intake import Intake
from aliquot.portable.reading import NewFiles
from aliquot.portable.skipping import without_unreadable
from aliquot.predictions.computation import intake_of_stored
from aliquot.revisions import Revision
from aliquot.tables.combine.folders import Folder
from aliquot.tables.options import ImportOptions
from aliquot.tables.reader import Reading


@cached(LRUCache(64), key=lambda session, analysis: analysis.id, lock=threading.Lock())
def analysis_intake(session: Session, analysis: Analysis) -> Intake:
    revision, result = session.get_one(Revision, analysis.revision_id), stored_result(analysis)
    options = inherited_options(session, analysis.revision_id)
    lane = lane_for(revision, "brief", measure(session, result)[0])
    return Errands.of(session).call(partial(intake_of_stored, revision.id, result, options), lane)


@dataclass(frozen=True)
class NewSamples(Draft):
    new: NewFiles = field(kw_only=True)
    name: str = field(kw_only=True)

    @classmethod
    def of(
        cls, intake: Intake, folder: Folder, options: ImportOptions, skip_unreadable: bool = False
    ) -> "NewSamples":
        new = NewFiles.of(intake, folder.files, options)
        new = without_unreadable(new) if skip_unreadable else new
        files = draft_files(new.files, None)
        name = folder.name if folder.is_whole else listing((f.source.filename for f in files), 1)
        return cls(options, files, remarks=new.files.notes, new=new, name=name)

    @cached_property
    def reading(self) -> Reading:
        return self.new.reading

    def accepted(self) -> Reading:
        """With the notes that are stored. Raises those that are errors."""
        reading = replace(self.reading, notes=[*self.offered(self.reading.notes), *self.remarks])
        reading.raise_errors()
        return reading
