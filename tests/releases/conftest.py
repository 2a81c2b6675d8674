import pytest

from tests.support.releases import RELEASES, Release


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    return Release(request.param).install()
