package dev.pakfs.asset.header;

import dev.pakfs.iostore.CityHash;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one package. Every index in them is in range, and no chain of outers is endless.
 *
 * @param name empty in a legacy package before UE 5.1
 * @param layout what the bytes turned out to be, in words
 * @param importedPackages null where only the container header has them, as in UE 5.0 to 5.2
 */
public record PackageHeader(
        String name,
        String layoutName,
        int flags,
        List<String> names,
        List<Import> imports,
        List<Export> exports,
        @Nullable List<ImportedPackage> importedPackages) {

    public static final int MAX_BYTES = 256 << 20;

    private static final int FIRST_READ = 1 << 16;
    private static final int MAX_DEPTH = 256;
    private static final int CONTAINS_MAP = 0x20000;

    /** In a Zen package a row is only its target; in a legacy one it has the names instead. */
    public record Import(ObjectRef target, String name, String classPath, ObjectRef outer, boolean optional) {}

    /** {@code hash} is what Zen importers know it by, and 0 if it is private or legacy. */
    public record Export(
            String name,
            ObjectRef outer,
            ObjectRef type,
            ObjectRef parent,
            ObjectRef template,
            long size,
            int flags,
            long hash) {}

    /** The name is empty where only the id is stored. */
    public record ImportedPackage(long id, String name) {
        static ImportedPackage named(String name) {
            return new ImportedPackage(CityHash.id(name), name);
        }
    }

    /** Tells the layout from the bytes, and reads no more of the file than the header. */
    public static PackageHeader read(Content file, String subject) throws PakfsException {
        Function<String, PakfsException> failure = problem -> new PakfsException(
                PakfsException.Kind.UNSUPPORTED,
                subject,
                "its package header cannot be parsed (" + problem + ")",
                "It is damaged, or from a modified engine");
        var in = new ByteReader(file.bytes(0, (int) Math.min(file.size(), FIRST_READ)), failure);
        boolean legacy = in.i32() == LegacySummary.MAGIC;
        long size = legacy ? LegacySummary.read(in).headerSize() : ZenPackage.headerSize(in);
        if (size < 0 || size > Math.min(file.size(), MAX_BYTES)) {
            throw in.fail("it claims " + size + " bytes");
        }
        in = new ByteReader(
                size <= in.data().length ? Arrays.copyOf(in.data(), (int) size) : file.bytes(0, (int) size), failure);
        PackageHeader header = legacy ? new LegacyPackage(in).read() : new ZenPackage(in).read();
        header.check(in);
        return header;
    }

    public boolean isMap() {
        return (flags & CONTAINS_MAP) != 0;
    }

    /** The names from the outermost object down to this export or legacy import. */
    public List<String> chain(ObjectRef object) {
        Deque<String> chain = new ArrayDeque<>();
        for (ObjectRef step = object; isRow(step); step = outer(step)) {
            chain.push(
                    step.kind() == ObjectRef.Kind.EXPORT
                            ? exports.get(step.index()).name
                            : imports.get(step.index()).name);
        }
        return List.copyOf(chain);
    }

    /** What importers look for. A legacy package stores no hashes, but they follow from the names. */
    public long exportHash(int export) {
        return layoutName.startsWith(LegacyPackage.LAYOUT)
                ? hashOf(chain(new ObjectRef(ObjectRef.Kind.EXPORT, export, 0)))
                : exports.get(export).hash;
    }

    public static long hashOf(List<String> chain) {
        return CityHash.id(String.join("/", chain));
    }

    private static boolean isRow(ObjectRef ref) {
        return ref.kind() == ObjectRef.Kind.EXPORT || ref.kind() == ObjectRef.Kind.IMPORT;
    }

    private ObjectRef outer(ObjectRef row) {
        return row.kind() == ObjectRef.Kind.EXPORT ? exports.get(row.index()).outer : imports.get(row.index()).outer;
    }

    private void check(ByteReader in) throws PakfsException {
        List<ObjectRef> refs = new ArrayList<>();
        imports.forEach(row -> Collections.addAll(refs, row.target, row.outer));
        exports.forEach(row -> Collections.addAll(refs, row.outer, row.type, row.parent, row.template));
        for (ObjectRef ref : refs) {
            int depth = 0;
            for (ObjectRef step = ref; isRow(step); step = outer(step)) {
                int rows = step.kind() == ObjectRef.Kind.EXPORT ? exports.size() : imports.size();
                if (step.index() < 0 || step.index() >= rows || ++depth > MAX_DEPTH) {
                    throw in.fail("an object's index is out of range, or its outers form a cycle");
                }
            }
        }
    }
}
