"""A student's steps held against the right ones. Findings are ids and numbers.

`verdict` tries each reading of the student's conventions. `replay` plays their pairs under one reading,
`trial` works one row through, and `diagnosis` finds which mistakes of the `catalogue` give a wrong number.
"""

from smo_core.check.catalogue import MISTAKES
from smo_core.check.diagnosis import mistakes_that_give
from smo_core.check.records import Attempt, Finding, Outcome, Verdict
from smo_core.check.verdict import check

__all__ = ["MISTAKES", "Attempt", "Finding", "Outcome", "Verdict", "check", "mistakes_that_give"]
