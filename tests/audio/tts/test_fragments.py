import numpy as np

from agent.audio.tts.fragments import Clip, Fragment, Fragments


def test_what_has_gone_unused_for_longest_makes_room():
    fragments, clip = Fragments(room=400), Clip(np.full(100, 0.5, np.float32), 8000)
    first, second, third, huge = (Fragment(text, "host", 1.0) for text in "abcd")
    fragments.put(first, clip)
    fragments.put(second, clip)
    assert np.allclose(fragments.get(first).samples, 0.5, atol=1e-4)
    fragments.put(third, clip)
    fragments.put(huge, Clip(np.zeros(201, np.float32), 8000))
    assert [each in fragments for each in (first, second, third, huge)] == [True, False, True, False]
