package dev.pakfs.iostore;

import dev.pakfs.vfs.tree.ChunkId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The numbers of the chunk types that we use. UE5 renumbered them, and no field says which a container has. */
public enum ChunkTypes {
    // UE4 has no type for a plain file, so plain files are written as bulk data.
    UE4(2, 10, 3),
    UE5(1, 6, 7);

    /** The file suffixes of the package's chunk type and of the three types after it, in both numberings. */
    private static final List<String> SUFFIXES = List.of(PackageFile.ASSET, ".ubulk", ".uptnl", ".m.ubulk");

    // Bytes 8 to 10 of an id: a big-endian index, which is 1 for the editor's optional segment, and a group.
    private static final int OPTIONAL_SEGMENT = 0x100;
    private static final int GROUP_SHIFT = 16;

    private final int packageType;
    private final int headerType;
    private final int fileType;

    ChunkTypes(int packageType, int headerType, int fileType) {
        this.packageType = packageType;
        this.headerType = headerType;
        this.fileType = fileType;
    }

    public static ChunkTypes usualFor(TocVersion version) {
        return version.has(TocVersion.Feature.PERFECT_HASH) ? UE5 : UE4;
    }

    public ChunkId containerHeader(long containerId) {
        return ChunkId.of(containerId, headerType);
    }

    public ChunkId packageChunk(long packageId) {
        return ChunkId.of(packageId, packageType);
    }

    /** An optional segment has the same type, but is no package of its own. */
    public boolean isPackage(ChunkId id) {
        return id.tail() == packageType << 24;
    }

    public boolean isOptionalSegment(ChunkId id) {
        return id.tail() == (packageType << 24 | OPTIONAL_SEGMENT);
    }

    public boolean isContainerHeader(ChunkId id) {
        return id.tail() == headerType << 24;
    }

    /** Whether the chunk is one of those in {@code global.utoc}, which describe the game's own code. */
    public boolean isGlobal(ChunkId id) {
        return id.id() == 0 && (this == UE5 ? id.type() == 5 : id.type() >= 6 && id.type() <= 9);
    }

    public boolean isMemoryMapped(ChunkId id) {
        return id.type() == packageType + SUFFIXES.size() - 1;
    }

    /** The id that the engine gives the file at a path from the root of the build. */
    public ChunkId idOf(String path) {
        Optional<String> packageName = PackageNames.of(path);
        String suffix = PackageFile.of(path).map(PackageFile::suffix).orElse("");
        return packageName.isEmpty() || suffix.endsWith(PackageFile.EXPORTS)
                ? ChunkId.of(CityHash.id(path), fileType)
                : idOf(CityHash.id(packageName.get()), suffix);
    }

    /** The id of a package's file with this {@link PackageFile#suffix}, which is not that of legacy exports. */
    public ChunkId idOf(long packageId, String fileSuffix) {
        String suffix = fileSuffix.replace(PackageFile.MAP, PackageFile.ASSET);
        int kind = SUFFIXES.indexOf(SUFFIXES.contains(suffix) ? suffix : suffix.substring(suffix.lastIndexOf('.')));
        int group = Character.isDigit(suffix.charAt(1)) ? Integer.parseInt(suffix, 1, 4, 10) & 0xFF : 0;
        int segment = suffix.startsWith(".o.") ? OPTIONAL_SEGMENT : 0;
        return new ChunkId(packageId, (packageType + kind) << 24 | group << GROUP_SHIFT | segment);
    }

    /** The file suffix for a chunk, or empty if it is no part of a package. A map gets {@code .uasset} too. */
    public Optional<String> suffixOf(ChunkId id) {
        int kind = id.type() - packageType;
        if (kind < 0 || kind >= SUFFIXES.size()) {
            return Optional.empty();
        }
        int group = id.tail() >> GROUP_SHIFT & 0xFF;
        String segment = (id.tail() & OPTIONAL_SEGMENT) == 0 ? "" : ".o";
        return Optional.of(
                segment + (group == 0 ? "" : String.format(Locale.ROOT, ".%03d", group)) + SUFFIXES.get(kind));
    }
}
