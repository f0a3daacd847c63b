package dev.pakfs.asset.header;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Reads and writes the name table of a legacy header, in which two hashes of 16 bits follow each name. */
final class LegacyNames {
    private LegacyNames() {}

    static NameBatch read(ByteReader in, long count, PackageVersion version) throws PakfsException {
        List<String> names = new ArrayList<>();
        LongStream.Builder hashes = LongStream.builder();
        while (names.size() < count) {
            names.add(in.string());
            hashes.add(version.has(ObjectVersion.NAME_HASHES) ? in.u32() : 0);
        }
        return new NameBatch(names, hashes.build().toArray());
    }

    static byte[] write(NameBatch names, PackageVersion version) {
        var out = new ByteWriter();
        for (int row = 0; row < names.names().size(); row++) {
            String name = names.names().get(row);
            out.string(name);
            if (version.has(ObjectVersion.NAME_HASHES)) {
                out.i32(row < names.storedHashes().length ? (int) names.storedHashes()[row] : EngineCrc.ofName(name));
            }
        }
        return out.toArray();
    }
}
