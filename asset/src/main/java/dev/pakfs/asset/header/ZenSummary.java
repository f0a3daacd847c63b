package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.Optional;

/**
 * What a packer must know of a package in IoStore's layout, beyond its tables.
 *
 * @param bundleCount 0 from UE 5.3 on, whose container headers no longer hold it
 * @param importCount the number of imported packages, which in UE 5.0 to 5.2 is all that the file says of them
 */
public record ZenSummary(PackageHeader header, Generation generation, int bundleCount, int importCount) {
    private static final int SHORTEST = 64;

    /** The layouts that must never share a container. */
    public enum Generation {
        UE4("UE 4.26 or 4.27"),
        UE5_0("UE 5.0 to 5.2"),
        UE5_3("UE 5.3 to 5.5"),
        UE5_6("UE 5.6 or later");

        private final String engines;

        Generation(String engines) {
            this.engines = engines;
        }

        /** That of the packages which a container header of this version lists. */
        public static Generation listedIn(int headerVersion) {
            return headerVersion == 0 ? UE4 : headerVersion < 3 ? UE5_0 : headerVersion < 5 ? UE5_3 : UE5_6;
        }

        /** Empty for a legacy package. */
        public static Optional<Generation> of(PackageHeader header) {
            return Arrays.stream(values())
                    .filter(generation -> header.layoutName().equals("Zen, " + generation.engines))
                    .findFirst();
        }

        @Override
        public String toString() {
            return engines;
        }
    }

    /** Whether a file with these first bytes is worth parsing as one. */
    public static boolean mayStart(byte[] start) {
        return start.length >= SHORTEST
                && (ByteReader.i32(start, 0) >>> 1 == 0 || ByteReader.i32(start, 24) == SHORTEST);
    }

    /** Empty for a legacy package. */
    public static Optional<ZenSummary> read(Content file, String subject) throws PakfsException {
        PackageHeader header = PackageHeader.read(file, subject);
        Generation generation = Generation.of(header).orElse(null);
        int exports = header.exports().size();
        int imports = header.importedPackages() == null
                ? 0
                : header.importedPackages().size();
        if (generation != Generation.UE4 && generation != Generation.UE5_0) {
            return Optional.ofNullable(generation).map(known -> new ZenSummary(header, known, 0, imports));
        }
        var in = new ByteReader(
                file.bytes(0, (int) headerSize(file)),
                problem -> PakfsException.damaged(subject, "its graph data is damaged: " + problem));
        int bundles = 0;
        if (generation == Generation.UE4) {
            int bundlesAt = in.seek(48).i32();
            bundles = (in.i32() - bundlesAt) / 8 - 2 * exports;
            return Optional.of(new ZenSummary(header, generation, Math.max(0, bundles), imports));
        }
        in.seek(in.seek(40).u32());
        for (long entries = 0; entries < 2L * exports; bundles++) {
            in.skip(12);
            entries += in.u32();
        }
        in.skip(8L * in.count(8));
        int listed = 0;
        for (; in.remaining() > 0; listed++) {
            in.skip(9L * in.count(9));
        }
        return Optional.of(new ZenSummary(header, generation, bundles, listed));
    }

    /** Where the export data starts, in a file that {@link #read} has accepted. */
    public static long headerSize(Content file) throws PakfsException {
        byte[] start = file.bytes(0, (int) Math.min(file.size(), SHORTEST));
        return ZenPackage.headerSize(new ByteReader(start, problem -> PakfsException.damaged("a package", problem)));
    }
}
