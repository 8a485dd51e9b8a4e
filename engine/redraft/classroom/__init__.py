"""A teacher's review of many essays, and its exports. Nothing here loads a model."""

from redraft.classroom.batch import export_folder
from redraft.classroom.exports.feedback import Level
from redraft.classroom.exports.job import Report

__all__ = ["Level", "Report", "export_folder"]
