import os
import shutil

import aiohttp
import pytest
from guests import Guest


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield session


@pytest.fixture
async def host(server, http):
    return await Guest(http, server.url.with_host("127.0.0.1")).open_table()


@pytest.fixture
def nginx():
    path = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not path and not os.getenv("CI"):
        pytest.skip("nginx is not installed")
    return path
