"""`relay.py inside|outside FOLDER PORT... [-- COMMAND...]` joins two network namespaces, as a cable would.

Inside, each port on loopback leads to a socket in FOLDER. Outside, each socket leads to that port.
"""

import asyncio
import contextlib
import functools
import sys

from app.processes import spawn


async def copy(reader, writer):
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while data := await reader.read(1 << 20):
            writer.write(data)
            await writer.drain()


async def join(connect, reader, writer):
    far_reader, far_writer = await connect()
    await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))


async def main(side, folder, *rest):
    ports, command = (rest[: rest.index("--")], rest[rest.index("--") + 1 :]) if "--" in rest else (rest, ())
    for port in ports:
        if side == "inside":
            connect = functools.partial(asyncio.open_unix_connection, f"{folder}/{port}")
            await asyncio.start_server(functools.partial(join, connect), "127.0.0.1", int(port))
        else:
            connect = functools.partial(asyncio.open_connection, "127.0.0.1", int(port))
            await asyncio.start_unix_server(functools.partial(join, connect), f"{folder}/{port}")
    await (asyncio.to_thread(spawn(command).wait) if command else asyncio.Event().wait())


asyncio.run(main(*sys.argv[1:]))
