package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;

/** One step of loading a Zen package: it creates an export, or serializes it. */
public record ExportCommand(int export, boolean serializes) {
    static final int BYTES = 8;

    static ExportCommand read(ByteReader in) throws PakfsException {
        return new ExportCommand(in.i32(), in.i32() != 0);
    }

    void write(ByteWriter out) {
        out.i32(export).i32(serializes ? 1 : 0);
    }
}
