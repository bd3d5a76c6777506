"""The server gives its files to one peer, by their names, and nothing else."""

import asyncio
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from host.audio.links.esphome.sound_server import serving


async def ask(url, request, source="127.0.0.1"):
    parts = urlsplit(url)
    reader, writer = await asyncio.open_connection(
        parts.hostname, parts.port, local_addr=(source, 0)
    )
    try:
        with suppress(ConnectionError):
            writer.write(request.format(parts.path).encode() + b" HTTP/1.1\r\nHost: x\r\n\r\n")
            return await reader.read()
        return b""
    finally:
        writer.close()


def with_server(test):
    async def run():
        async with serving("127.0.0.1", 6053, 0) as server:
            return await test(server, server.offer("wav", b"sound"))

    return asyncio.run(run())


def test_the_device_gets_its_file_from_the_address_that_faces_it():
    async def test(server, file):
        assert (file.url.startswith("http://127.0.0.1:"), file.is_fetched) == (True, False)
        reply = await ask(file.url, "GET {}")
        assert (b"Content-Type: audio/wav" in reply, reply[-5:]) == (True, b"sound")
        assert file.is_fetched
        assert len(file.path) > 32
        assert file.path != server.offer("wav", b"sound").path

    with_server(test)


@pytest.mark.skipif(sys.platform == "darwin", reason="it has only one loopback address")
def test_another_peer_gets_not_a_byte_even_with_the_right_name():
    async def test(_, file):
        return await ask(file.url, "GET {}", "127.0.0.2"), file.is_fetched

    assert with_server(test) == (b"", False)


@pytest.mark.parametrize(
    "line",
    [
        "GET /",
        "GET {}x",
        "GET {}/..",
        "GET /x/..{}",
        "GET /../pyproject.toml",
        "PUT {}",
        "GET /é",
        "{}",
    ],
)
def test_nothing_else_is_offered_and_no_name_is_logged(line, caplog):
    async def test(_, file):
        return await ask(file.url, line), file.path

    caplog.set_level("DEBUG")
    reply, path = with_server(test)
    assert (reply.split()[1] in (b"400", b"404"), reply.endswith(b"sound")) == (True, False)
    assert path not in caplog.text


def test_only_the_last_few_files_are_kept():
    async def test(server, file):
        for _ in range(6):
            server.offer("wav", b"later")
        return await ask(file.url, "GET {}")

    assert with_server(test).split()[1] == b"404"


def test_connections_that_say_nothing_neither_pile_up_nor_keep_the_device_out():
    async def test(_, file):
        parts = urlsplit(file.url)
        idle = [await asyncio.open_connection(parts.hostname, parts.port) for _ in range(30)]
        assert (await ask(file.url, "GET {}")).endswith(b"sound")
        for reader, _ in idle[:22]:
            with suppress(ConnectionError):
                assert await reader.read() == b""
        for _, writer in idle:
            writer.close()

    with_server(test)


def test_the_port_closes_with_the_link():
    async def test(_, file):
        return file.url

    with pytest.raises(ConnectionRefusedError):
        asyncio.run(ask(with_server(test), "GET {}"))
