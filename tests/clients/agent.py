"""Claims one todo with the official Python SDK, completes it, and prints the revision it spoke."""

import asyncio
import os
import sys

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


async def main(url: str, mode: str) -> None:
    headers = {"Authorization": f"Bearer {os.environ['SWITCHBOARD_TOKEN']}"}
    # The default timeout is shorter than a waiting claim.
    async with httpx2.AsyncClient(headers=headers, timeout=60) as http:
        async with Client(streamable_http_client(url, http_client=http), mode=mode) as client:
            claimed = (await client.call_tool("claim_next", {})).structured_content
            todo = claimed["todo"]
            lease = {"id": todo["id"], "lease_token": claimed["lease_token"]}
            await client.call_tool("complete", {**lease, "reply": todo["text"].upper()})
            print(client.protocol_version)


asyncio.run(main(*sys.argv[1:]))
