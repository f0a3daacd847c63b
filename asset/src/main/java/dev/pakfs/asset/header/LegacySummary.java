package dev.pakfs.asset.header;

import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The summary that starts a legacy package. It keeps every field as it is stored. Its counts and offsets are those of
 * the file that it was read from: the writer sets them anew.
 */
public final class LegacySummary {
    private static final int UE3_VERSION = 864;
    // UE3 has its version in the low half of the field where later engines have their file version.
    private static final int UE3_VERSIONS = 1000;
    private static final int FUTURE_FILE_VERSIONS = 20;

    private final PackageVersion version;
    private final Stored stored;
    private final String packageName;
    private final Map<SummaryField, byte[]> fields;

    /** The version numbers as they are stored. They are all 0 in a shipped package. */
    private record Stored(int ue3, int ue4, int ue5, int licensee) {}

    private LegacySummary(PackageVersion version, Stored stored, String packageName, Map<SummaryField, byte[]> fields) {
        this.version = version;
        this.stored = stored;
        this.packageName = packageName;
        this.fields = fields;
    }

    /** A summary whose other fields are zero or empty. {@code versions} is null for a package that stores none. */
    public static LegacySummary of(PackageVersion version, @Nullable ZenVersions versions, String name, int flags) {
        Map<SummaryField, byte[]> fields = new EnumMap<>(SummaryField.class);
        for (SummaryField field : SummaryField.values()) {
            if (field.isIn(version, isCooked(flags))) {
                fields.put(field, field.blank());
            }
        }
        fields.put(SummaryField.PACKAGE_NAME, new ByteWriter().string(name).toArray());
        var stored = new Stored(0, 0, 0, 0);
        if (versions != null) {
            stored = new Stored(UE3_VERSION, version.ue4(), version.ue5(), versions.licensee());
            fields.put(SummaryField.CUSTOM_VERSIONS, versions.customVersions());
        }
        return new LegacySummary(version, stored, name, fields).with(Map.of(SummaryField.FLAGS, flags));
    }

    /** A shipped package stores no versions. The right ones are those with which the summary ends at the names. */
    static LegacySummary read(ByteReader in, String subject) throws PakfsException {
        int file = in.seek(Integer.BYTES).i32();
        if (file > PackageVersion.OLDEST_FILE && (file < 0 || (file & 0xFFFF) < UE3_VERSIONS)) {
            throw CookedPackage.unsupported(subject, "it is from an engine older than UE 4.10");
        } else if (file < PackageVersion.NEWEST_FILE && file > PackageVersion.NEWEST_FILE - FUTURE_FILE_VERSIONS) {
            throw CookedPackage.unsupported(subject, "it is from an engine newer than UE " + EngineVersion.UE6_0);
        } else if (file > PackageVersion.OLDEST_FILE || file < PackageVersion.NEWEST_FILE) {
            throw in.fail("its file version is " + file + ", not -6 to -9");
        }
        var stored = new Stored(in.i32(), in.i32(), file <= PackageVersion.FIRST_UE5_FILE ? in.i32() : 0, in.i32());
        int start = in.position();
        if (stored.ue4 != 0) {
            return readFields(in, new PackageVersion(file, stored.ue4, stored.ue5), stored);
        }
        for (PackageVersion guess : guesses(file)) {
            try {
                LegacySummary summary = readFields(in.seek(start), guess, stored);
                if (in.position() == summary.get(SummaryField.NAME_OFFSET)) {
                    // The summary does not show whether hashes follow the names, but reading two of them does.
                    LegacyNames.read(
                            in,
                            file == PackageVersion.OLDEST_FILE ? Math.min(2, summary.get(SummaryField.NAME_COUNT)) : 0,
                            guess);
                    return summary;
                }
            } catch (PakfsException e) {
                // A wrong guess runs out of bounds.
            }
        }
        throw in.fail("no engine version fits its summary");
    }

    /** One version for each shape that the summary has had with this file version. */
    private static List<PackageVersion> guesses(int file) {
        Stream<EngineVersion> releases = file == PackageVersion.NEWEST_FILE
                ? Stream.of(EngineVersion.UE5_7, EngineVersion.UE5_6)
                : Stream.of(EngineVersion.UE5_2, EngineVersion.UE5_1, EngineVersion.UE5_0);
        // UE 4.15 to 4.27, 4.14, 4.12 and 4.13, and 4.10 and 4.11.
        Stream<PackageVersion> ue4 = Stream.of(522, 508, 505, 482).map(number -> new PackageVersion(file, number, 0));
        return (file <= PackageVersion.FIRST_UE5_FILE ? releases.map(EngineVersion::packageVersion) : ue4).toList();
    }

    private static LegacySummary readFields(ByteReader in, PackageVersion version, Stored stored)
            throws PakfsException {
        Map<SummaryField, byte[]> fields = new EnumMap<>(SummaryField.class);
        boolean cooked = true;
        for (SummaryField field : SummaryField.inOrder(version)) {
            if (field.isIn(version, cooked)) {
                byte[] bytes = field.read(in);
                fields.put(field, bytes);
                cooked = field == SummaryField.FLAGS ? isCooked(ByteReader.i32(bytes, 0)) : cooked;
            }
        }
        String name = new ByteReader(requireNonNull(fields.get(SummaryField.PACKAGE_NAME)), in::fail).string();
        return new LegacySummary(version, stored, name, fields);
    }

    byte[] write() {
        var out = new ByteWriter()
                .i32(CookedPackage.TAG)
                .i32(version.file())
                .i32(stored.ue3)
                .i32(stored.ue4);
        if (version.isUe5()) {
            out.i32(stored.ue5);
        }
        out.i32(stored.licensee);
        SummaryField.inOrder(version).forEach(field -> out.bytes(fields.getOrDefault(field, new byte[0])));
        return out.toArray();
    }

    /** The versions that it stores or, if it stores none, the oldest of UE5 or newest of UE4 that fit its shape. */
    public PackageVersion version() {
        return version;
    }

    public boolean isVersioned() {
        return stored.ue4 != 0;
    }

    /** The versions that it stores, as a Zen header of this version would have them; null if it stores none. */
    public @Nullable ZenVersions zenVersions(int zenVersion) {
        byte[] custom = requireNonNull(fields.get(SummaryField.CUSTOM_VERSIONS));
        return isVersioned() ? new ZenVersions(zenVersion, stored.ue4, stored.ue5, stored.licensee, custom) : null;
    }

    /** {@code None} before UE 5.1. */
    public String packageName() {
        return packageName;
    }

    public boolean has(SummaryField field) {
        return fields.containsKey(field);
    }

    /** The value of a field of 4 or 8 bytes; 0 if this version lacks the field. */
    public long get(SummaryField field) {
        byte[] bytes = fields.get(field);
        return bytes == null ? 0 : bytes.length == Long.BYTES ? ByteReader.i64(bytes, 0) : ByteReader.i32(bytes, 0);
    }

    /** A copy with other values in fields of 4 or 8 bytes. Fields that this version lacks are passed over. */
    public LegacySummary with(Map<SummaryField, ? extends Number> values) {
        Map<SummaryField, byte[]> changed = new EnumMap<>(fields);
        values.forEach((field, value) -> changed.computeIfPresent(
                field,
                (key, old) -> new ByteWriter()
                        .littleEndian(value.longValue(), old.length)
                        .toArray()));
        return new LegacySummary(version, stored, packageName, changed);
    }

    /** A copy with the one generation that a cooked package has, which repeats two counts. */
    public LegacySummary withGeneration(int exportCount, int nameCount) {
        Map<SummaryField, byte[]> changed = new EnumMap<>(fields);
        changed.put(
                SummaryField.GENERATIONS,
                new ByteWriter().i32(1).i32(exportCount).i32(nameCount).toArray());
        return new LegacySummary(version, stored, packageName, changed);
    }

    private static boolean isCooked(int flags) {
        return (flags & PackageHeader.EDITOR_DATA_FILTERED) != 0;
    }
}
