package dev.pakfs.patch;

import dev.pakfs.codec.AesKey;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.pack.CompressionSettings;
import dev.pakfs.patch.pack.ContainerPlan;
import dev.pakfs.patch.pack.PackInput;
import dev.pakfs.patch.pack.PackSettings;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One container of a patch, while it is being planned. */
final class PatchContainer {
    final String baseName;
    final List<Change> files = new ArrayList<>();
    final List<Change> deletions = new ArrayList<>();
    ContainerFormat format;

    PatchContainer(String baseName, ContainerFormat format) {
        this.baseName = baseName;
        this.format = format;
    }

    /** Settles keys and chunk ids. {@code stem} is the container's path without an extension. */
    ContainerPlan plan(Path stem, Comparison comparison, PatchOptions options) throws PakfsException {
        JobContext context = comparison.context();
        AesKey key = format.key() == null
                ? null
                : format.key()
                        .findIn(context.options().keys(), comparison.before().name());
        Map<BuildFile, BuildFile> oldCopies = new HashMap<>();
        for (Change change : files) {
            if (change.kind() == Change.Kind.CARRIED
                    && change.oldFile().hasData()
                    && !change.oldFile().isLoose()
                    && !hasCopyableBlocks(change.file())) {
                oldCopies.put(change.file(), change.oldFile());
            }
        }
        var input = new PackInput(
                files.stream().map(Change::file).toList(),
                deletions.stream().map(change -> change.oldFile().path()).toList(),
                comparison.after(),
                comparison.before(),
                file -> oldCopies.getOrDefault(file, file),
                file -> true,
                file -> format.pak().encryptsData());
        long largest = files.stream().mapToLong(Change::size).max().orElse(0);
        var settings = new PackSettings(
                format.withRoomFor(largest),
                CompressionSettings.following(format),
                key,
                options.shipping().alignment(),
                options.shipping().signing(format, options.engine(), comparison.before(), context));
        Path output = Path.of(stem + (format.ioStore() == null ? ContainerFiles.PAK : ContainerFiles.TOC));
        return new ContainerPlan(output, settings, input, context);
    }

    /** Whether the new build stores a file as this container would. If not, an unchanged one is copied from the old build. */
    private boolean hasCopyableBlocks(BuildFile file) throws PakfsException {
        return format.codecs().contains(file.entry().codec())
                && file.inventory()
                        .formatOf(file.layer())
                        .filter(own -> own.blockSize() == format.blockSize())
                        .isPresent();
    }
}
