package dev.pakfs.iostore;

import dev.pakfs.vfs.ChunkId;
import dev.pakfs.vfs.Names;
import java.util.List;
import java.util.Optional;

/** The numbers of the chunk types that we use. UE5 renumbered them, and no field says which a container has. */
public enum ChunkTypes {
    // UE4 has no type for a plain file, and bulk data is the nearest.
    UE4(2, 10, 3),
    UE5(1, 6, 7);

    /** Follow the package's own type in this order, in both numberings. */
    private static final List<String> BULK_SUFFIXES = List.of(".ubulk", ".uptnl", ".m.ubulk");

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

    public ChunkId packageChunk(String packageName) {
        return ChunkId.of(CityHash.id(packageName), packageType);
    }

    public boolean isPackage(ChunkId id) {
        return id.type() == packageType;
    }

    boolean isMemoryMapped(ChunkId id) {
        return id.type() == packageType + BULK_SUFFIXES.size();
    }

    /** The id that the engine gives the file at a path from the root of the build. */
    public ChunkId idOf(String path) {
        Optional<String> packageName = PackageNames.of(path);
        if (packageName.isEmpty()) {
            return ChunkId.of(CityHash.id(path), fileType);
        }
        int suffix = BULK_SUFFIXES.size();
        while (suffix > 0 && !Names.fold(path).endsWith(BULK_SUFFIXES.get(suffix - 1))) {
            suffix--;
        }
        return ChunkId.of(CityHash.id(packageName.get()), packageType + suffix);
    }
}
