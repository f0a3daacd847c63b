package dev.pakfs.asset.header;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Optional;

/**
 * What a packer must know of a Zen package, beyond its tables.
 *
 * @param bundleCount 0 from UE 5.3 on, whose container headers no longer hold it
 * @param importCount the number of imported packages, which in UE 5.0 to 5.2 is all that the file says of them
 */
public record ZenSummary(PackageHeader header, Generation generation, int bundleCount, int importCount) {
    /** The layouts that must never share a container. */
    public enum Generation {
        UE4,
        UE5_0,
        UE5_3,
        UE5_6;

        /** That of the packages which a container header of this version lists. */
        public static Generation listedIn(int headerVersion) {
            return headerVersion == 0 ? UE4 : headerVersion < 3 ? UE5_0 : headerVersion < 5 ? UE5_3 : UE5_6;
        }

        /** Empty for a legacy package. */
        public static Optional<Generation> of(PackageHeader header) {
            return header instanceof ZenHeader zen
                    ? Optional.of(listedIn(zen.layout().engines().get(0).containerHeaderVersion()))
                    : Optional.empty();
        }

        @Override
        public String toString() {
            return (this == UE4 ? ZenLayout.UE4_26 : ZenLayout.valueOf(name())).family();
        }
    }

    public static boolean mayStart(byte[] start) {
        return ZenHeader.mayStart(start);
    }

    /** Empty for a legacy package. */
    public static Optional<ZenSummary> read(Content file, String subject) throws PakfsException {
        return PackageHeader.read(file, subject) instanceof ZenHeader zen
                ? Generation.of(zen)
                        .map(generation -> new ZenSummary(
                                zen,
                                generation,
                                zen.dependencies().bundles().size(),
                                zen.dependencies().packageCount()))
                : Optional.empty();
    }

    /** Where the export data starts. */
    public static long headerSize(Content file) throws PakfsException {
        return CookedPackage.read(file, null, "a package").headerSize();
    }
}
