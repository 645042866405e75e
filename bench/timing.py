"""Times whole commands with hyperfine, and the language server with a small client."""

import json
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float | None

    def __str__(self) -> str:
        memory = f", {self.mebibytes:.0f} MiB" if self.mebibytes else ""
        return f"{self.seconds * 1000:,.1f} ms{memory}"


def environment(home: Path) -> dict[str, str]:
    return {"PATH": os.environ["PATH"], "HOME": str(home), "SPINE_VAULT_PATH": str(home / "vault"), "LANG": "C.UTF-8"}


def command(
    words: list[str],
    cwd: Path,
    home: Path,
    stdin: Path | None = None,
    statuses: tuple[int, ...] = (0, 1),
    runs: int = 5,
    prepare: str | None = None,
) -> Cost:
    """The median time and the peak memory. A command that could not do its work is an error, not a fast run."""
    with tempfile.NamedTemporaryFile(suffix=".json") as export:
        options = [
            "-N",
            "-i",
            "--warmup",
            str(min(runs - 1, 1)),
            "--min-runs",
            str(runs),
            "--max-runs",
            # Hyperfine fills three seconds without counting the preparation, which may be far the longer part.
            "10" if prepare else "60",
            "--output",
            "pipe",
        ]
        options += ["--export-json", export.name, *(["--input", str(stdin)] if stdin else [])]
        options += ["--prepare", shlex.join(["sh", "-c", prepare])] if prepare else []
        subprocess.run(
            ["hyperfine", *options, shlex.join(words)], cwd=cwd, env=environment(home), check=True, capture_output=True
        )
        result = json.loads(Path(export.name).read_text())["results"][0]
    if unexpected := set(result["exit_codes"]) - set(statuses):
        raise RuntimeError(f"{shlex.join(words)} exited with {unexpected}")
    return Cost(result["median"], max(result["memory_usage_byte"]) / 2**20)


def keystroke(binary: str, note: Path, cwd: Path, home: Path) -> Cost:
    """The median time from a change in an open note to the diagnostics that show it."""
    pipes = subprocess.PIPE
    with subprocess.Popen([binary, "lsp"], cwd=cwd, env=environment(home), stdin=pipes, stdout=pipes) as server:
        assert server.stdin and server.stdout
        to, back, text, uri = server.stdin, server.stdout, note.read_text("utf8"), note.as_uri()
        watches = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
        send(to, id=1, method="initialize", params={"rootUri": cwd.as_uri(), "capabilities": watches})
        receive(back)
        send(to, method="initialized", params={})
        opened = {"uri": uri, "languageId": "markdown", "version": 0, "text": text}
        send(to, method="textDocument/didOpen", params={"textDocument": opened})
        seconds = []
        for version in range(1, 42):
            typed = f"Unwritten {version:03}"
            change = {
                "textDocument": {"uri": uri, "version": version},
                "contentChanges": [{"text": f"{text}\n[[{typed}]]\n"}],
            }
            start = time.perf_counter()
            send(to, method="textDocument/didChange", params=change)
            while typed not in json.dumps(message := receive(back)):
                if "id" in message and "method" in message:
                    send(to, id=message["id"], result=None)
            seconds.append(time.perf_counter() - start)
        server.kill()
    # The first change waits for the vault to be read.
    return Cost(statistics.median(seconds[1:]), None)


def send(stream: IO[bytes], **message: object) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def receive(stream: IO[bytes]) -> dict[str, Any]:
    length = int(stream.readline().split(b":")[1])
    while stream.readline().strip():
        pass
    message: dict[str, Any] = json.loads(stream.read(length))
    return message
