import pytest

from tests.pictures import row_of
from vision import Kind, Lesson, Reader, TaughtSet
from vision.reading import taught_faces


@pytest.mark.parametrize(
    ("distance", "likeness", "value", "sure"),
    [
        pytest.param(0.35, 0.9, 7, True, id="the taught face itself"),
        pytest.param(0.65, 0.9, 7, False, id="a numeral that is much like it"),
        pytest.param(0.72, 0.9, 3, False, id="perhaps it, in another light"),
        pytest.param(1.2, 0.6, 3, True, id="another die"),
    ],
)
def test_only_a_near_lesson_overrules_a_sure_numeral_with_no_question(monkeypatch, distance, likeness, value, sure):
    picture = row_of("d10:3")
    (die,) = (reader := Reader()).read(picture)
    assert (die.value, die.sure) == (3, True)
    reader.learn(TaughtSet("runes").plus([Lesson.of(picture, die, Kind.D10, 7)]))
    match = taught_faces._Match((Kind.D10, 7), distance, likeness, witnesses=2)
    monkeypatch.setattr(taught_faces._Set, "matches", lambda *_: [match])
    assert [(each.value, each.sure) for each in reader.read(picture)] == [(value, sure)]
