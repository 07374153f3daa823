"""What restoring a backup did, in lines for the GM."""

from msgspec import Struct


class Report(Struct):
    added: list[str] = []
    skipped: list[str] = []
    failed: list[str] = []  # what is neither here nor was added, and why
