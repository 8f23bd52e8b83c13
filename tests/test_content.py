import pytest

from tieout.content import BUILT_IN, roots
from tieout.errors import InputError


def test_a_users_folder_comes_before_the_built_in_one(tmp_path):
    assert roots(tmp_path) == [tmp_path, BUILT_IN]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere does not exist"):
        roots(tmp_path / "nowhere")
