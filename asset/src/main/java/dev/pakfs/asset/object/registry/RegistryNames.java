package dev.pakfs.asset.object.registry;

import static dev.pakfs.asset.object.registry.RegistryFeature.CLASS_PATHS;
import static dev.pakfs.asset.object.registry.RegistryFeature.TAG_STORE;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TextLimit;
import java.util.ArrayList;
import java.util.List;

/** A registry's table of names, and the ways in which its rows refer to them. */
final class RegistryNames {
    private static final int HAS_NUMBER = 0x8000_0000;

    private final ByteReader in;
    private final int version;
    private final NameBatch names;
    private final TextLimit limit;

    /** Reads the table, or in the oldest version the offset of it. */
    RegistryNames(ByteReader in, int version, TextLimit limit) throws PakfsException {
        this.in = in;
        this.version = version;
        this.limit = limit;
        this.names = TAG_STORE.isIn(version) ? NameBatch.read(in) : readAtOffset(in);
    }

    /** A name that may have a number. */
    String name() throws PakfsException {
        int index = in.i32();
        boolean hasNumber = !TAG_STORE.isIn(version) || (index & HAS_NUMBER) != 0;
        int number = hasNumber ? in.i32() : 0;
        String name = names.text(index & ~HAS_NUMBER, number, in);
        return number == 0 ? name : limit.counted(name);
    }

    String name(boolean numberless) throws PakfsException {
        return numberless ? names.text(in.i32(), 0, in) : name();
    }

    /** A class or a top-level asset: one name in older versions, and a package and an object later. */
    String topLevelPath(boolean numberless) throws PakfsException {
        String first = name(numberless);
        String second = CLASS_PATHS.isIn(version) ? name(numberless) : "None";
        return second.equals("None") ? first : limit.counted(first + "." + second);
    }

    private static NameBatch readAtOffset(ByteReader in) throws PakfsException {
        long offset = in.i64();
        int resume = in.position();
        List<String> names = new ArrayList<>();
        for (int count = in.seek(offset).count(8); count > 0; count--) {
            names.add(in.string());
            in.skip(4);
        }
        in.seek(resume);
        return new NameBatch(names);
    }
}
