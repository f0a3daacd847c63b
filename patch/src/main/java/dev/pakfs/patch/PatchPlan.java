package dev.pakfs.patch;

import dev.pakfs.codec.AesKey;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.diff.Phrases;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.patch.pack.CompressionSettings;
import dev.pakfs.patch.pack.ContainerPlan;
import dev.pakfs.patch.pack.EngineFormats;
import dev.pakfs.patch.pack.PackInput;
import dev.pakfs.patch.pack.PackSettings;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The patch that a comparison calls for: its name and format, what it holds, and what it cannot express. */
final class PatchPlan {
    private static final Pattern PATCH_SUFFIX = Pattern.compile("(?i)(_\\d+)?_P$");

    private final Comparison comparison;
    private final ContainerFormat format;
    private final List<Change> shipped = new ArrayList<>();
    private final List<Change> deleted = new ArrayList<>();
    private final List<String> notRemoved = new ArrayList<>();
    // The unedited files of edited packages, where only a snapshot knows of them.
    private final List<String> unavailable = new ArrayList<>();

    PatchPlan(Comparison comparison) throws PakfsException {
        this.comparison = comparison;
        this.format = format(comparison);
        for (Change change : Change.sortedByPath(comparison.changes())) {
            if (change.ships()
                    && change.kind() == Change.Kind.CARRIED
                    && change.file().equals(change.oldFile())
                    && !change.file().hasData()) {
                unavailable.add(change.path());
            } else if (change.ships()) {
                shipped.add(change);
            }
            if (change.removes() && canDelete(change.oldFile())) {
                deleted.add(change);
            } else if (change.removes()) {
                notRemoved.add(change.oldFile().path());
            }
        }
    }

    /** The old build's format. A folder of loose files has none, so then the new build's, or one that suits its packages. */
    private static ContainerFormat format(Comparison comparison) throws PakfsException {
        Inventory model = comparison.before().format().isPresent() ? comparison.before() : comparison.after();
        return model.format().isPresent() ? model.format().get() : EngineFormats.suiting(model);
    }

    private boolean canDelete(BuildFile old) {
        boolean isChunk =
                old.chunkId() != null || (old.isLoose() && format.ioStore() != null && Names.isPackageFile(old.path()));
        return !isChunk && format.pak().version().has(PakVersion.Feature.DELETE_RECORDS);
    }

    boolean isEmpty() {
        return shipped.isEmpty() && deleted.isEmpty();
    }

    List<Change> shipped() {
        return shipped;
    }

    List<Change> deleted() {
        return deleted;
    }

    /** The old paths that the patch cannot hide. */
    List<String> notRemoved() {
        return notRemoved;
    }

    /** The main container's name, with a number that outranks every container of the old build from any folder. */
    private String fileName() {
        List<Layer> layers = comparison.before().tree().layers();
        List<Layer> containers = Layers.mainFirst(layers);
        String stem = Stream.concat(containers.stream(), layers.stream())
                .findFirst()
                .map(main -> PATCH_SUFFIX.matcher(Layers.stem(main)).replaceFirst(""))
                // A snapshot may come from anywhere, and a loose folder may be called "..".
                .filter(name -> name.matches("[^.\\p{Cc}<>:\"|?*][^\\p{Cc}<>:\"|?*]{0,199}"))
                .orElse("Patch");
        long number = containers.stream()
                .mapToLong(layer -> Math.max(0, layer.priority().value()) / 100)
                .max()
                .orElse(0);
        Set<Long> ids = layers.stream().map(Layers::containerId).collect(Collectors.toSet());
        // UE4 keeps one header for each container id, and a container keeps its id when it is renamed.
        while (ids.contains(CityHash.id(stem + "_" + number + "_P"))) {
            number++;
        }
        return stem + "_" + number + "_P" + (format.ioStore() == null ? ContainerFiles.PAK : ContainerFiles.TOC);
    }

    ContainerPlan container(Path folder) throws PakfsException {
        JobContext context = comparison.context();
        AesKey key = format.key() == null
                ? null
                : format.key()
                        .findIn(context.options().keys(), comparison.before().name());
        var input = new PackInput(
                shipped.stream().map(Change::file).toList(),
                deleted.stream().map(change -> change.oldFile().path()).toList(),
                comparison.after(),
                comparison.before(),
                file -> true,
                file -> format.pak().encryptsData());
        long largest = shipped.stream().mapToLong(Change::size).max().orElse(0);
        var settings = new PackSettings(format.withRoomFor(largest), CompressionSettings.following(format), key);
        return new ContainerPlan(folder.resolve(fileName()), settings, input, context);
    }

    /** Says what a player with this patch would not get. */
    void noteLimits() throws PakfsException {
        Consumer<String> notes = comparison.context().notes();
        if (!notRemoved.isEmpty()) {
            String reason = format.ioStore() != null
                    ? "IoStore"
                    : "a pak of version " + format.pak().version();
            notes.accept(reason + " cannot express a removal, so " + Phrases.count(notRemoved.size(), "file")
                    + " will stay visible: " + Phrases.firstFew(notRemoved) + ".");
        }
        if (!unavailable.isEmpty()) {
            notes.accept("a snapshot holds no data, so the patch lacks the unedited files of its packages: "
                    + Phrases.firstFew(unavailable) + ". Add them to the folder if they came from another cook.");
        }
        if (format.signed() && !isEmpty()) {
            notes.accept(
                    "the old build is signed, and only its publisher can sign the patch. A game that enforces signatures will refuse it.");
        }
        if (comparison.changesGlobalContainer()) {
            notes.accept("global.utoc differs, and no patch can replace it. Ship it with the new executable.");
        }
    }
}
