import pytest

from activation_lab.core.errors import InputError
from activation_lab.files.session_file import read_about, read_session


@pytest.mark.parametrize("read", [read_about, read_session])
@pytest.mark.parametrize("depth", [50_000, 200_000])
def test_endless_nesting_is_called_damage(tmp_path, read, depth):
    (tmp_path / "session.json").write_bytes(b'{"about":{"x":' + b"[" * depth)
    with pytest.raises(InputError, match="kept work is damaged"):
        read(tmp_path)
