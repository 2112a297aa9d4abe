import pytest

from agent.importers.tracks import tracks_in
from agent.storage.errors import BadInput


def folder_of(tmp_path, *names):
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    return tmp_path


def test_craigs_notes_and_a_macs_hidden_copies_are_no_tracks(tmp_path):
    folder = folder_of(tmp_path, "1-jane_0.flac", "2-mark.jones.aac", "._1-jane_0.flac", "info.txt", "raw.dat")
    assert list(tracks_in(folder).values()) == ["jane", "mark jones"]


def test_zooms_tracks_are_found_in_their_own_folder_and_its_mix_is_left_out(tmp_path):
    names = "audio1804716342.m4a", "Audio Record/audioJane11804716342.m4a", "Audio Record/audioMarkJones21804716342.m4a"
    assert list(tracks_in(folder_of(tmp_path, *names)).values()) == ["Jane", "Mark Jones"]


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["notes.txt"], "no tracks in this folder"), ([f"{at}-ana.flac" for at in range(17)], "17 tracks, and the limit")],
)
def test_a_folder_that_will_not_do_is_named_with_the_cause(tmp_path, names, cause):
    with pytest.raises(BadInput, match=rf"{tmp_path.name}: .*{cause}"):
        tracks_in(folder_of(tmp_path, *names))


def test_a_track_with_only_a_number_is_still_heard(tmp_path):
    assert list(tracks_in(folder_of(tmp_path, "1-jane.flac", "2.flac")).values()) == ["jane", "Unknown speaker"]
