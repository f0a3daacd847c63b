package dev.pakfs.samples;

import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.List;

/** The names of a table that a test writes by hand, such as the script objects. */
public final class SampleNameTable {
    private final NameMapBuilder names = new NameMapBuilder(new NameBatch(List.of()));

    /** The 8 bytes that refer to a name. */
    public byte[] reference(String name) {
        var out = new ByteWriter();
        names.add(name).write(out);
        return out.toArray();
    }

    public List<String> names() {
        return names.build().names();
    }

    /** The form of UE5. */
    public static byte[] batch(List<String> names) {
        var out = new ByteWriter();
        new NameBatch(names).write(out);
        return out.toArray();
    }

    /** The form of UE4. */
    public byte[] split() {
        return names.build().splitNames();
    }
}
