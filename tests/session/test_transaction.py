from agent.session.history import History
from agent.session.transaction import PublicTransaction, Setting
from rules.hearts import RULES


def test_a_wording_with_a_gap_is_used_only_when_every_one_has_it():
    script = {"song": ["Cue {song}!", "Cue the music!"], "prize": ["It is {prize}."]}
    stage = PublicTransaction(History(RULES, []), Setting(0, script), None, "")
    assert {stage.line("song", song="").text for _ in range(4)} == {"Cue the music!"}
    assert stage.line("prize", prize="").text == "It is ."
