"""The real app under Textual's Pilot."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

from cardgames_tui.controller.lobby import Person
from cardgames_tui.controller.plan import Request
from cardgames_tui.store.settings import Settings
from cardgames_tui.text.layout import width
from cardgames_tui.ui.app import CardRoom
from cardgames_tui.ui.profile import Profile
from tests.support.positions import asked

SETTINGS = Settings("Ann", speed="instant", level="easy")


def person(key="local", **settings):
    return Person(key, replace(SETTINGS, **settings))


def request(text, **more):
    return Request(*asked(text), **more)


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.005)
    return result


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return str(self.app.top.canvas)

    @property
    def scene(self):
        return self.app.top.scene

    async def sees(self, *texts):
        try:
            await until(lambda: any(text in self.text for text in texts))
        except TimeoutError:
            raise AssertionError(f"none of {texts} on:\n{self.text}") from None

    async def turn(self):
        """Wait for a decision or for the end of the round, and say if it is a decision."""
        await until(lambda: self.scene and (self.scene.deciding or self.app.chair.record))
        await until(lambda: not self.app.top.projector.busy or self.scene.deciding)
        return self.scene.deciding

    async def press(self, *keys):
        await self.pilot.press(*keys)

    def find(self, text):
        lines = self.text.split("\n")
        y = max(y for y, line in enumerate(lines) if text in line)
        return width(lines[y][: lines[y].rindex(text)]), y

    async def click(self, text):
        await self.sees(text)
        await self.pilot.click(offset=self.find(text))


@asynccontextmanager
async def playing(lobby, wanted=None, size=(80, 24), profile=None, **settings):
    profile = profile or Profile("local", replace(SETTINGS, **settings), lambda *change: None)
    app = CardRoom(profile, lobby, wanted and (lambda room: room.play(wanted)))
    async with app.run_test(size=size) as pilot:
        try:
            yield Player(pilot)
        finally:
            app.stand_up()
