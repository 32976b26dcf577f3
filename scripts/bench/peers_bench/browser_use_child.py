"""Runs in browser-use's own environment, and does what its Agent would with each line of JSON. A failure ends it."""

import asyncio
import json
import sys
from contextlib import redirect_stdout
from typing import TextIO


async def serve(answers: TextIO, browser: str, width: str, height: str) -> None:
    # Imported here, so that its log goes to standard error.
    from browser_use import BrowserSession, Tools

    viewport = {"width": int(width), "height": int(height)}
    session = BrowserSession(executable_path=browser, headless=True, viewport=viewport, enable_default_extensions=False)
    tools = Tools()

    async def use(tool: str, arguments: dict[str, object]) -> str:
        if tool == "observe":
            summary = await session.get_browser_state_summary(include_screenshot=True)
            return str(summary.dom_state.llm_representation())
        outcome = await getattr(tools, tool)(**arguments, browser_session=session)
        if outcome.error:
            raise RuntimeError(outcome.error)
        return ""

    try:
        await session.start()
        while request := await asyncio.to_thread(sys.stdin.readline):
            print(json.dumps(await use(**json.loads(request))), file=answers, flush=True)
    finally:
        await session.kill()


if __name__ == "__main__":
    output = sys.stdout
    with redirect_stdout(sys.stderr):
        asyncio.run(serve(output, *sys.argv[1:]))
