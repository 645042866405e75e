"""Drives `docvitals mcp` with the official SDK's client, which checks each result against its output schema.

Usage: python tests/clients/mcp_client.py PATH_TO_BINARY
"""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Literal

from jsonschema import Draft202012Validator  # type: ignore[import-untyped, unused-ignore]
from mcp import Client, MCPError, StdioServerParameters

VAULT = "Documents/SpineVault"
FILES = {
    "shop/.planning/PROJECT.md": "# Shop\n",
    "shop/.planning/ROADMAP.md": "## Phases\n\n- [x] **Phase 1: Parcels**\n",
    "shop/.planning/REQUIREMENTS.md": (
        "## Traceability\n\n| Requirement | Phase | Status |\n|---|---|---|\n| PAR-01 | Phase 1 | Pending |\n"
    ),
    "shop/.planning/STATE.md": "Phase: 1 of 2\nStatus: planned\nNext: /cad-execute 1\nUpdated: 2026-06-01\n",
    "shop/src/weight.rs": "fn weight() {}\n",
    f"{VAULT}/.spine/config.json": "{}",
    f"{VAULT}/shop/parcels/Parcels.md": "---\ntags: [type/spine]\n---\n\n## Fixes\n\n- [[Fix - Weights]]\n",
    f"{VAULT}/shop/parcels/Fix - Weights.md": "---\ntags: [type/fix]\n---\n\n**Files changed:** `src/weight.rs`\n",
}
PLAN = "---\ntitle: Labels\ntype: plan\n---\n\n## Validation Strategy\n\n- Everything behaves nicely\n"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        for name, text in FILES.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_text(text, encoding="utf-8")
        subprocess.run(["git", "init", "-q", str(home / "shop")], check=True)
        before = contents(home)
        environment = {"HOME": folder, "USERPROFILE": folder}
        server = StdioServerParameters(command=binary, args=["mcp"], cwd=home / "shop", env=environment)
        asyncio.run(session(server, "auto", "2026-07-28"))
        asyncio.run(session(server, "legacy", "2025-11-25"))
        expect(contents(home), before)


async def session(server: StdioServerParameters, mode: Literal["auto", "legacy"], revision: str) -> None:
    async with asyncio.timeout(60), Client(server, mode=mode) as client:
        expect(client.protocol_version, revision)
        await lists_tools(client)
        await reports_errors(client)
        await calls_each_tool(client)
    print(f"ok: revision {revision}")


async def lists_tools(client: Client) -> None:
    tools = (await client.list_tools()).tools
    expect([tool.name for tool in tools], ["check", "audit_plan", "explain", "affected", "preview_fixes"])
    for tool in tools:
        Draft202012Validator.check_schema(tool.input_schema)
        Draft202012Validator.check_schema(tool.output_schema)
        expect(tool.annotations and tool.annotations.read_only_hint, True)


async def reports_errors(client: Client) -> None:
    expect((await client.call_tool("check", {"paths": 7})).is_error, True)
    try:
        await client.call_tool("no_such_tool", {})
    except MCPError as error:
        expect(error.code, -32602)
    else:
        raise AssertionError("an unknown tool gave no error")


async def calls_each_tool(client: Client) -> None:
    checked = await call(client, "check", paths=[".planning", "absent.md"])
    expect([target["verdict"] for target in checked["targets"]], ["error", "issues"])
    major = sorted(it["rule"] for it in checked["findings"] if it["severity"] == "major")
    expect(major, ["roadmap/cursor-total", "roadmap/status-drift"])

    vault = await call(client, "check", users_vault=True, select=["vault"])
    expect([(target["audit"], target["complete"]) for target in vault["targets"]], [("vault", False)])

    plan = await call(client, "audit_plan", text=PLAN)
    expect(plan["targets"][0]["verdict"], "blocked")
    expect([it["line"] for it in plan["findings"] if it["rule"] == "plan/vague-criterion"], [8])

    explained = await call(client, "explain", rule="roadmap/status-drift")
    expect("## Bad" in explained["rules"][0]["explanation"], True)
    expect("plan/fork-options" in [rule["id"] for rule in (await call(client, "explain"))["rules"]], True)

    affected = await call(client, "affected", files=["src/weight.rs"])
    expect([Path(it["path"]).name for it in affected["citations"]], ["Fix - Weights.md"])

    fixes = (await call(client, "preview_fixes"))["fixes"]
    expect(["+Phase: 1 of 1" in fix["diff"] for fix in fixes], [True])


async def call(client: Client, tool: str, **arguments: object) -> dict[str, Any]:
    result = await client.call_tool(tool, arguments)
    if result.is_error or not isinstance(result.structured_content, dict):
        raise AssertionError(f"{tool} failed: {result.content}")
    return result.structured_content


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def expect(actual: object, expected: object) -> None:
    if actual != expected:
        raise AssertionError(f"expected {expected!r}, got {actual!r}")


if __name__ == "__main__":
    main()
