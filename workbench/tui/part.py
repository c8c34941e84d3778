"""What every pane and screen has: the project, and errors that become messages."""

from typing import TYPE_CHECKING, cast

from textual.message import Message
from textual.widget import Widget

if TYPE_CHECKING:
    from workbench.project import Project
    from workbench.tui.app import Workbench

    _Base = Widget
else:
    _Base = object


class Part(_Base):
    @property
    def workbench(self) -> "Workbench":
        return cast("Workbench", self.app)

    @property
    def project(self) -> "Project":
        return self.workbench.project

    async def _dispatch_message(self, message: Message) -> None:
        """Textual stops a widget for good once one of its handlers raises."""
        try:
            await super()._dispatch_message(message)
        except Exception as error:
            self.workbench.report(error)
