#!/usr/bin/env python3
"""check_signatures.py PUBLIC.der FOLDER: checks every pak and .utoc there as a shipping game would.

It prints each name, and for a pak how many bytes its signature covers. It fails at the first fault.
"""
import hashlib
import pathlib
import struct
import subprocess
import sys
import zlib


def require(holds, what):
    if not holds:
        sys.exit("wrong: " + what)


def recover(signature):
    command = ["openssl", "pkeyutl", "-verifyrecover", "-pubin", "-keyform", "DER", "-inkey", sys.argv[1]]
    return subprocess.run(command, input=signature, stdout=subprocess.PIPE, check=True).stdout


def sha1(data):
    return hashlib.sha1(data).digest()


def check_pak(path):
    pak, sig = path.read_bytes(), path.with_suffix(".sig").read_bytes()
    magic, version, size = struct.unpack_from("<III", sig)
    require((magic, version) == (0x73832DAA, 1), "the start of the .sig")
    table = b"".join(struct.pack("<I", zlib.crc32(pak[at:at + 65536])) for at in range(0, len(pak), 65536))
    require(sig[12 + size:] == struct.pack("<I", len(table) // 4) + table, "the table of CRCs")
    footer = pak.rindex(struct.pack("<I", 0x5A6F12E1))
    signed = recover(sig[12:12 + size])
    require(signed in (sha1(table), pak[footer + 24:footer + 44] + sha1(table)), "the signed bytes")
    print(path.name, len(signed))


def check_toc(path):
    toc = path.read_bytes()
    chunks, blocks, _, codecs = struct.unpack_from("<4I", toc, 24)
    seeds, partition_size, overflow, _, ivs = struct.unpack_from("<IQIII", toc, 84)
    require(toc[80] & 4, "the flag")
    rows = 144 + 22 * chunks + 4 * (seeds + overflow)
    at = rows + 12 * blocks + 12 * ivs + 32 * codecs
    (size,) = struct.unpack_from("<I", toc, at)
    hashes = b""
    for row in range(rows, rows + 12 * blocks, 12):
        partition, offset = divmod(int.from_bytes(toc[row:row + 5], "little"), partition_size)
        with open(path.with_name(path.stem + (f"_s{partition}" if partition else "") + ".ucas"), "rb") as data:
            data.seek(offset)
            hashes += sha1(data.read((int.from_bytes(toc[row + 5:row + 8], "little") + 15) & ~15))
    require(toc[at + 4 + 2 * size:].startswith(hashes), "the hashes of the blocks")
    require(recover(toc[at + 4:at + 4 + size]) == sha1(toc[:144]), "the signature of the header")
    require(recover(toc[at + 4 + size:at + 4 + 2 * size]) == sha1(hashes), "the signature of the blocks")
    print(path.name)


for file in sorted(pathlib.Path(sys.argv[2]).iterdir()):
    if file.suffix == ".pak":
        check_pak(file)
    elif file.suffix == ".utoc":
        check_toc(file)
