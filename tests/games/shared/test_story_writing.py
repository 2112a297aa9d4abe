"""A capable model writes a Scene up, and is believed only as far as the talk bears it out."""

import asyncio

from agent.llm.backend import choose_backend
from agent.llm.language_model import LanguageModel
from tests.games.shared.test_story import CLAIMS, asked, played
from tests.mock_llm import ERROR
from tests.session.safety.lasting import RESUME, on_disk, restarted
from tests.ui.keepsake.shelf import everything

TRUE = "Lionel admits that the van is now home."
DRAFT = {
    "summary": [TRUE, "Lionel stole the song from Mary Lou.", "Mary Lou sold the song to Decca."],
    "people": ["Maureen is Lionel's sister."],
    "things": [],
    "secrets": [],
}


def written_up(party, server, model="mock", meanwhile=()):
    async def work():
        await (llm := LanguageModel(choose_backend(server.url, model))).start()
        session = party.session

        async def interrupted(piece):
            keeping = await piece.work(llm)
            party.hear(*meanwhile)
            return keeping

        for piece in session.game.background_work(session.transaction()):
            await session.keep(interrupted(piece) if piece.name == "summary" else piece.work(llm))
        await llm.close()

    asyncio.run(work())
    return party


def ended(server, tmp_path):
    server.queue_structured(DRAFT, {"supported": [1, 3]})
    return played(path=tmp_path / "game.sqlite").hear(CLAIMS[0])


def test_only_what_passes_both_checks_is_kept_and_it_lasts(server, tmp_path):
    party = restarted(written_up(ended(server, tmp_path), server))
    assert asked(party, "what happened last scene?") == f"In Lionel and Mary Lou's Scene: {TRUE}"
    assert asked(party, "who was Maureen?") == "Maureen is Lionel's sister."
    assert TRUE in everything(party)
    assert "Decca" not in str(server.requests) + on_disk(party)
    assert "Whose turn" not in str(server.requests)
    written_up(party, server)
    assert len([each for each in server.requests if "response_format" in each]) == 2


def test_a_small_model_is_not_asked_and_a_failure_leaves_the_plain_summary(server, tmp_path):
    party = written_up(played().hear(CLAIMS[0]), server, model="tiny:1b")
    assert [each for each in server.requests if "response_format" in each] == []
    server.default_structured = ERROR
    assert "living in his van" in asked(written_up(party, server), "what happened last scene?")


def test_striking_any_of_the_scene_takes_what_was_written(server, tmp_path):
    party = written_up(ended(server, tmp_path), server)
    assert TRUE in asked(party, "what happened last scene?")
    party.hear("Mark: Facilitator, forget what I said about the van.")
    assert "now home" not in on_disk(party)
    assert "amp" in asked(party, "what happened last scene?")


def test_nothing_is_kept_if_the_scene_is_struck_while_it_is_being_written(server, tmp_path):
    party = written_up(ended(server, tmp_path), server, meanwhile=("X-card.", RESUME))
    assert "now home" not in on_disk(party)


def test_a_correction_outranks_it_and_is_shown_to_the_model_next_time(server, tmp_path):
    party = written_up(ended(server, tmp_path), server)
    asked(party, "correct the story: Maureen is my aunt, not my sister", by="Mark")
    assert "sister" not in asked(party, "who was Maureen?")
    written_up(party, server)
    assert "Maureen is Lionel's aunt" in server.requests[-1]["messages"][-1]["content"]
