package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;

/**
 * What we need of the summary that starts a legacy package.
 *
 * @param version the UE4 object version, guessed if the package does not store it
 * @param exportsEnd 0 if no table that follows the exports has an offset
 * @param end where the summary stops
 */
record LegacySummary(
        int version,
        int headerSize,
        String name,
        int flags,
        Table names,
        Table exports,
        Table imports,
        int exportsEnd,
        int end) {

    static final int MAGIC = 0x9E2A83C1;

    private static final int EDITOR_DATA_FILTERED = 0x80000000;

    record Table(int count, int offset) {
        static Table read(ByteReader in) throws PakfsException {
            return new Table(in.i32(), in.i32());
        }
    }

    private record Versions(int ue4, int ue5) {}

    /** A shipped package stores no versions. The right ones are those with which the summary ends at the names. */
    static LegacySummary read(ByteReader in) throws PakfsException {
        int file = in.seek(4).i32();
        if (file > -6 || file < -9) {
            throw in.fail("its file version is " + file + ", not -6 to -9");
        }
        var stored = new Versions(in.seek(12).i32(), file <= -8 ? in.i32() : 0);
        int start = in.position() + 4;
        if (stored.ue4 != 0) {
            return read(in.seek(start), file, stored);
        }
        for (Versions guess : guesses(file)) {
            try {
                LegacySummary summary = read(in.seek(start), file, guess);
                if (summary.end == summary.names.offset) {
                    return summary;
                }
            } catch (PakfsException e) {
                // A wrong guess runs out of bounds.
            }
        }
        throw in.fail("no engine version fits its summary");
    }

    private static List<Versions> guesses(int file) {
        return switch (file) {
            case -9 -> List.of(new Versions(522, 1018), new Versions(522, 1017));
            case -8 -> List.of(new Versions(522, 1009), new Versions(522, 1008), new Versions(522, 1004));
            default -> List.of(new Versions(522, 0), new Versions(508, 0), new Versions(505, 0));
        };
    }

    private static LegacySummary read(ByteReader in, int file, Versions v) throws PakfsException {
        boolean savedHash = v.ue5 >= 1016;
        int headerSize = savedHash ? in.seek(in.position() + 20L).i32() : 0;
        skipArray(in, 20);
        headerSize = savedHash ? headerSize : in.i32();
        String name = in.string();
        int flags = in.i32();
        boolean editor = (flags & EDITOR_DATA_FILTERED) == 0;
        Table names = Table.read(in);
        in.skip(v.ue5 >= 1008 ? 8 : 0); // soft object paths
        if (editor && v.ue4 >= 516) {
            in.string(); // localization id
        }
        in.skip(v.ue4 >= 459 ? 8 : 0); // gatherable text
        Table exports = Table.read(in);
        Table imports = Table.read(in);
        List<Integer> followers = new ArrayList<>();
        for (int cells = v.ue5 >= 1015 ? 2 : 0; cells > 0; cells--) {
            followers.add(Table.read(in).offset);
        }
        in.skip(v.ue5 >= 1014 ? 4 : 0); // metadata
        followers.add(in.i32());
        skipTheRest(in, file, v, editor);
        int exportsEnd = followers.stream()
                .filter(offset -> offset > exports.offset)
                .min(Integer::compare)
                .orElse(0);
        return new LegacySummary(
                v.ue4,
                headerSize,
                name.startsWith("/") ? name : "",
                flags,
                names,
                exports,
                imports,
                exportsEnd,
                in.position());
    }

    private static void skipTheRest(ByteReader in, int file, Versions v, boolean editor) throws PakfsException {
        in.skip(v.ue4 >= 384 ? 8 : 0); // soft package references
        in.skip(v.ue4 >= 510 ? 8 : 4); // searchable names, thumbnails
        in.skip(v.ue5 >= 1018 ? 8 : 0); // import type hierarchies
        in.skip(v.ue5 < 1016 ? 16 : 0); // GUID
        in.skip(!editor || v.ue4 < 518 ? 0 : v.ue4 < 520 ? 32 : 16); // persistent GUIDs
        skipArray(in, 8); // generations
        for (int engineVersions = 2; engineVersions > 0; engineVersions--) {
            in.skip(10);
            in.string();
        }
        in.skip(12); // compression flags and chunks, package source
        for (int toCook = in.count(4); toCook > 0; toCook--) {
            in.string();
        }
        in.skip(file > -7 ? 20 : 16); // texture allocations; asset registry, bulk data, world tile
        skipArray(in, 4); // chunk ids
        in.skip(v.ue4 >= 507 ? 8 : 0); // preload dependencies
        in.skip(v.ue5 >= 1001 ? 4 : 0); // names used by export data
        in.skip(v.ue5 >= 1002 ? 8 : 0); // payload table
        in.skip(v.ue5 >= 1009 ? 4 : 0); // data resources
    }

    private static void skipArray(ByteReader in, int itemBytes) throws PakfsException {
        in.skip((long) in.count(itemBytes) * itemBytes);
    }
}
