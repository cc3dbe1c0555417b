"""What people may say at a table."""

import pytest

from cardgames_tui.rules.refusal import Refusal
from tests.support.sitters import gather


async def test_chat_is_cleaned_bounded_and_rationed(lobby):
    ann, bob = await gather(lobby, "tenhalf", "AB")
    ann.chair.say("[b]666\x1b[2J\u202e\n!")
    assert bob.notes[-1].text == "[b]666[2J !"
    with pytest.raises(Refusal, match="too_long"):
        ann.chair.say("x" * 121)
    for _ in range(4):
        ann.chair.say("hi")
    with pytest.raises(Refusal, match="chat_rate"):
        ann.chair.say("hi")
