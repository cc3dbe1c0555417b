import pytest

from tests.support.transports import Room


@pytest.fixture
async def room(lobby):
    opened = Room(lobby)
    yield opened
    await opened.server.close()
