package dev.pakfs.patch.pack;

import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.codec.Codec;
import dev.pakfs.patch.convert.EngineFormats;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of {@code pack}. Where a value is null or negative it follows the base, else the sources, else the engine's
 * usual one.
 *
 * @param output a {@code .pak} or a {@code .utoc}
 * @param roots if there are any, only the packages that they reach are kept
 * @param excludes patterns for the paths to leave out
 */
public record PackOptions(
        Path output,
        @Nullable String engine,
        @Nullable String codec,
        @Nullable Integer level,
        long blockSize,
        @Nullable String mountPoint,
        boolean encrypt,
        long partitionSize,
        List<Path> orders,
        List<String> roots,
        List<String> excludes,
        Mappings mappings,
        boolean keepsNames,
        ShippingOptions shipping) {

    /** Finds the mistakes that need no source, before any is opened. */
    public void check() throws PakfsException {
        EngineFormats named = engine == null ? EngineFormats.DEFAULT : EngineFormats.named(engine);
        if (!isIoStore() && !Names.fold(output.toString()).endsWith(ContainerFiles.PAK)) {
            throw PakfsException.usage(
                    output, "its name does not say which format to write", "End it in .pak or .utoc");
        } else if (isIoStore() && named.toc() == 0) {
            throw PakfsException.usage("--engine", "UE " + named + " has no IoStore", "Write a .pak");
        } else if (isIoStore() && ContainerFiles.isGlobalToc(String.valueOf(output.getFileName()))) {
            throw PakfsException.usage(output, "that is the name of the game's own global container", "Choose another");
        } else if (codec != null && !Codec.named(codec).isKnown()) {
            throw PakfsException.usage("--codec", "there is no such codec", "Use zlib, gzip, lz4, zstd, oodle or none");
        } else if (blockSize >= 0 && !ContainerFormat.isBlockSize(blockSize)) {
            throw PakfsException.usage(
                    "--block-size",
                    blockSize + " bytes is not a power of two from 1K to 8M",
                    "The engine's usual size is 64K");
        } else if (partitionSize >= 0 && !isIoStore()) {
            throw PakfsException.usage("--partition-size", "a pak has no partitions", "Write a .utoc");
        } else if (partitionSize == 0) {
            throw PakfsException.usage(
                    "--partition-size", "a partition of 0 bytes holds nothing", "Give a size such as 2G");
        }
    }

    boolean isIoStore() {
        return Names.fold(output.toString()).endsWith(ContainerFiles.TOC);
    }

    /** The mount point in the engine's spelling. */
    @Nullable
    String storedMountPoint() {
        return mountPoint == null ? null : MountPoints.parse(mountPoint);
    }
}
