import pytest

from grader.classroom.marking.desk.viewer import Viewer


@pytest.mark.parametrize("typed", ["Ann Marie Lee", "ann lee", "Lee, Ann", "leeann", "Ann_Lee", "s1234567"])
def test_a_hidden_name_is_masked_however_its_owner_writes_it(typed):
    viewer = Viewer("ta", True, {"s1234567": "Lee, Ann Marie"})
    assert viewer.masked(f"By {typed}: annual leeway.", "s1234567") == "By NAME: annual leeway."
