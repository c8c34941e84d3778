"""One database, and all that can be done with it. The command line and the workbench both call this.

Heavy modules are imported where they are needed, so that a quick command starts quickly.
"""

from workbench.project.archive import ArchiveCalls
from workbench.project.browsing import BrowsingCalls
from workbench.project.curation import CurationCalls
from workbench.project.exports import ExportCalls
from workbench.project.passages import PassageCalls
from workbench.project.rules import RuleCalls
from workbench.project.runs import RunCalls
from workbench.project.search import SearchCalls
from workbench.settings import Settings
from workbench.store.pairs import KINDS, SAME_THING, SORTS, STATUSES, Pair, View

__all__ = ["KINDS", "SAME_THING", "SORTS", "STATUSES", "Pair", "Project", "Settings", "View"]


class Project(
    ArchiveCalls,
    RunCalls,
    BrowsingCalls,
    RuleCalls,
    PassageCalls,
    CurationCalls,
    ExportCalls,
    SearchCalls,
):
    """Opens the database, creating or upgrading it. Steps are logged under the reviewer, by default the login name."""
