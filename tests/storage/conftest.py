from contextlib import closing

import pytest

from montecarlo.storage.store import Store
from tests.storage.helpers import make_started_attempt, make_won_attempt, save_attempts


@pytest.fixture
def store(data_directory):
    with closing(Store(data_directory)) as open_store:
        yield open_store


@pytest.fixture
def database_path(data_directory):
    """A closed database with a setting, a win and a game in progress, and no backup."""
    with closing(Store(data_directory)) as store:
        store.change_settings(felt="blue")
        save_attempts(store, make_won_attempt(), make_started_attempt("KD-KC"))
    (data_directory / "montecarlo.backup").unlink()
    return data_directory / "montecarlo.sqlite3"
