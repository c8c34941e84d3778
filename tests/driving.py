"""Driving the workbench as an analyst does: by keys, reading the screen."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual.events import Key
from textual.keys import _character_to_key

from workbench.tui.app import Workbench


class Analyst:
    def __init__(self, app):
        self.app = app

    async def press(self, *keys):
        """Each key once the last has had its effect."""
        for key in keys:
            self.app.simulate_key(key)
            await self.settle()

    async def type(self, text, *keys):
        """In one burst, as over a slow line."""
        for letter in text:
            self.app.post_message(Key(_character_to_key(letter), letter))
        for key in keys:
            self.app.simulate_key(key)
        await self.settle()

    async def enter(self, text):
        await self.type(text, "enter")

    async def settle(self):
        """Until no message is waiting anywhere. Pilot's own pause also waits for the whole process to idle."""
        quiet = 0
        while quiet < 3:
            await asyncio.sleep(0.002)
            nodes = [self.app, *self.app.screen.walk_children(with_self=True)]
            quiet = 0 if any(node.message_queue_size for node in nodes) else quiet + 1

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.app.screen._compositor.render_strips())

    @property
    def has_failed(self):
        return "The run has failed" in self.screen

    async def sees(self, *texts, seconds=10):
        deadline = time.monotonic() + seconds
        while not all(text in self.screen for text in texts):
            assert time.monotonic() < deadline and not self.has_failed, f"{texts} not in:\n{self.screen}"
            await asyncio.sleep(0.02)

    @property
    def listed(self):
        table = self.app.pane.table
        return [(row.old, row.new) for row in map(table.row, range(table.total))]

    @property
    def row(self):
        return self.app.pane.table.current


@asynccontextmanager
async def workbench(project, size=(80, 24)):
    app = Workbench(lambda: project)
    async with app.run_test(size=size, notifications=True) as pilot:
        analyst = Analyst(app)
        while not (app.panes and app.pane.is_mounted):
            await pilot.pause(0.01)
        await pilot.pause(0.01)
        await analyst.settle()
        yield analyst
    assert not app.faults
