package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;

/**
 * The versions that a package was saved with, as a Zen header stores them. A shipped package has none.
 *
 * @param customVersions as stored in both layouts: a count, then a GUID and a number for each
 */
@SuppressWarnings("ArrayRecordComponent")
public record ZenVersions(int zen, int ue4, int ue5, int licensee, byte[] customVersions) {
    static final int CUSTOM_VERSION_BYTES = 20;

    static ZenVersions read(ByteReader in) throws PakfsException {
        return new ZenVersions(in.i32(), in.i32(), in.i32(), in.i32(), SummaryField.CUSTOM_VERSIONS.read(in));
    }

    void write(ByteWriter out) {
        out.i32(zen).i32(ue4).i32(ue5).i32(licensee).bytes(customVersions);
    }
}
