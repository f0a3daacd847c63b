#!/usr/bin/env python3
"""Records what a release of pakfs stores and answers, for the tests in dev.pakfs.tests.releases.

    record.py CHECKOUT FOLDER

CHECKOUT is a built checkout of the release. FOLDER holds builds/, the small game that the commands are run on, and gets
stored/ and the three records beside it. A record is made once, at the release, and is never edited afterwards.
"""
import http.server
import json
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import threading

PAKS = "./builds/Staged/G/Content/Paks"
NEXT = "./builds/Next/G/Content/Paks"
MODS = "./builds/Mods"
KEYS = "--keys ./builds/key.txt"
TRACE = "./stored/trace.jsonl"

# A word that starts with ./ is a path in the working folder.
COMMANDS = f"""
ls {PAKS} --json
ls {PAKS} --chunks --long --json
cat G/Config/Game.ini {PAKS}
cat G/Config/Old.ini {PAKS}
extract {PAKS} -o ./out/files --include *.ini --verify --json
info {PAKS} --json
info ./builds/Locked {KEYS} --json
info ./builds/Locked --json
which /Game/Rifle {PAKS} --json
which G/Config/Old.ini {PAKS} --json
which G/Config/Game.ini {MODS} --json
conflicts {PAKS} {MODS} --all --json
conflicts {PAKS} {MODS} --check --json
verify {PAKS} --json
inspect /Game/Town {PAKS} --names --json
deps /Game/Town {PAKS} --all --json
deps /Game/Rifle {PAKS} --reverse --json
why /Game/T_Rifle {PAKS} --root /Game/Town --json
why /Game/Spare {PAKS} --root /Game/Town --json
why /Game/T_Rifle {PAKS} --log {TRACE} --json
check {PAKS} --json
unused {PAKS} --root /Game/Town --json
report {TRACE} {PAKS} --json
report ./stored/run-trace.jsonl ./builds/Staged --json
report ./stored/open.log {PAKS} --html ./out/report.html --order ./out/order.log
pack {PAKS} -o ./out/merged/G-Linux.utoc --no-store --json
snapshot {PAKS} -o ./out/snapshot --json
diff {PAKS} {NEXT} --no-store --json
diff {PAKS} {PAKS} --no-store --json
diff {PAKS} {NEXT} --no-store --max-size 1M --html ./out/diff.html
diff {PAKS} {NEXT} --no-store --max-size 10
patch {PAKS} {NEXT} -o ./out/patch --no-store --json
publish ./builds/Staged ./out/www/1.0 --disk-cache-size 0 --json
ls --no-such-option {PAKS}
ls ./builds/Absent
ls ./builds/CutShort.pak
ls ./builds/CutShort.pak {PAKS} --skip-unreadable --json
ls ./builds/Locked
extract {PAKS} -o ./builds/key.txt/files
doctor --json
mount {PAKS} ./mnt --json
status --json
layer add ./mnt {MODS}/A_9_P.pak
status ./mnt --json
layer remove ./mnt A_9_P.pak
unmount ./mnt
run ./builds/Staged -- false
run ./builds/Staged -- no-such-program
"""

WRITES = """
mkdir -p G/Saved && echo 'level 3' >G/Saved/Slot1.sav && ln -s Slot1.sav G/Saved/Latest.sav
echo 'played' >>g/content/movies/intro.txt
rm Readme.txt
mv G/Extras G/Bonus
"""

checkout, target = (pathlib.Path(argument).resolve() for argument in sys.argv[1:])
work = pathlib.Path(tempfile.mkdtemp()).resolve()


def pakfs(line, *more, check=True):
    command = [checkout / "scripts/pakfs", *line.split(), *more]
    return subprocess.run(command, cwd=work, stdout=subprocess.PIPE, text=True, check=check, timeout=120)


class RangeHandler(http.server.BaseHTTPRequestHandler):
    """Serves the working folder with ranges and an ETag, which the standard handler lacks."""

    def do_GET(self):
        file = work / self.path[1:]
        if not file.is_file():
            return self.send_error(404)
        data = file.read_bytes()
        first, last = self.headers.get("Range", "bytes=0-")[len("bytes="):].split("-")
        start = int(first) if first else max(0, len(data) - int(last))
        part = data[start:int(last) + 1 if first and last else None]
        self.send_response(206 if "Range" in self.headers else 200)
        self.send_header("Content-Range", f"bytes {start}-{start + len(part) - 1}/{len(data)}")
        self.send_header("Content-Length", len(part))
        self.send_header("ETag", '"1"')
        self.end_headers()
        self.wfile.write(part)


def record_stored():
    stored = work / "stored"
    stored.mkdir()
    pakfs(f"mount {PAKS} mnt --trace {TRACE} --fileopen-log stored/open.log")
    try:
        files = ["Config/Game.ini", "Content/Town.uasset", "Content/Rifle.uasset", "Content/T_Rifle.uasset"]
        subprocess.run(["cat", *files], cwd=work / "mnt/G", stdout=subprocess.DEVNULL, check=True, timeout=60)
    finally:
        pakfs("unmount mnt")
    pakfs("run builds/Staged --trace stored/run-trace.jsonl -- ./Game.sh")
    pakfs("run builds/Staged --writes stored/writes -- sh -ec", WRITES)
    pakfs(f"snapshot {PAKS} -o stored/plain.snapshot")
    pakfs(f"snapshot builds/Locked {KEYS} -o stored/locked.snapshot")
    pakfs(f"pack {PAKS} -o out/plain.utoc --codec zstd --store stored/blocks")
    pakfs(f"pack builds/Locked {KEYS} -o out/locked.utoc --codec zstd --encrypt --store stored/blocks")
    pakfs("publish builds/Staged stored/www/1.0 --disk-cache-size 0")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), RangeHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        urls = [f"http://127.0.0.1:{server.server_port}/{path}" for path in ("stored/www/1.0", "builds/Mods/A_9_P.pak")]
        for url in urls:
            pakfs(f"verify {url} --cache-dir stored/cache --disk-cache-size 64M")
        server.shutdown()
    (stored / "cached-urls.txt").write_text("\n".join(urls) + "\n")
    shutil.copytree(stored, target / "stored", symlinks=True)


def answer(line):
    done = pakfs(line, check=False)
    recorded = {"command": line, "code": done.returncode}
    if "--json" in line:
        recorded["fields"] = sorted(set(fields(json.loads(done.stdout), "")))
    return recorded


def fields(value, path):
    """Each leaf as its jq path and its type. The values themselves would tell of the recording machine."""
    if isinstance(value, dict):
        for name, member in value.items():
            yield from fields(member, f"{path}.{name}")
    elif isinstance(value, list):
        yield f"{path} array"
        for element in value:
            yield from fields(element, f"{path}[]")
    else:
        yield f"{path} " + {type(None): "null", bool: "boolean", str: "string"}.get(type(value), "number")


def options():
    for command in re.findall(r"(?m)^  ([a-z]+)  ", pakfs("--help").stdout):
        for short, name, value in re.findall(r"(?m)^  (?:(-\w), |    )(--[\w-]+)( [A-Z|]+\b| \w+\|\S+)?", pakfs(f"{command} --help").stdout):
            yield from (f"{command} {option}{' VALUE' if value else ''}\n" for option in (short, name) if option)


def api():
    classes = [f"dev.pakfs.api.{name}" for name in ("Pakfs", "Pakfs$Builder", "PakfsProvider", "BuildException", "BuildException$Reason")]
    jar = next(checkout.glob("target/run/cli/pakfs-api-*.jar"))
    listing = subprocess.run(["javap", "-protected", "-cp", jar, *classes], stdout=subprocess.PIPE, text=True, check=True)
    return re.sub(r"(?m)^Compiled from.*\n", "", listing.stdout)


shutil.copytree(target / "builds", work / "builds")
record_stored()
(target / "answers.json").write_text(json.dumps([answer(line) for line in COMMANDS.strip().splitlines()], indent=1) + "\n")
(target / "options.txt").write_text("".join(options()))
(target / "api.txt").write_text(api())
shutil.rmtree(work)
