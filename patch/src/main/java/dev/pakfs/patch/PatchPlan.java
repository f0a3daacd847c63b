package dev.pakfs.patch;

import dev.pakfs.iostore.CityHash;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.patch.convert.EngineFormats;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.patch.inventory.Phrases;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The patch that a comparison calls for: its containers and staged files, and what it cannot express. */
final class PatchPlan {
    private final Comparison comparison;
    private final PakchunkRouter router;
    private final ContainerFormat buildFormat;
    // By folded base name. A name has several containers only if its files have different keys.
    private final Map<String, List<PatchContainer>> containers = new TreeMap<>();
    private final StagedChanges staged;
    private final List<String> notRemoved = new ArrayList<>();
    // The unedited files of edited packages, where only a snapshot knows of them.
    private final List<String> unavailable = new ArrayList<>();

    PatchPlan(Comparison comparison, PatchOptions options) throws PakfsException {
        this.comparison = comparison;
        this.buildFormat = buildFormat(comparison);
        this.router = new PakchunkRouter(comparison, buildFormat, options.oldKeys());
        List<Change> changes = Change.sortedByPath(comparison.changes());
        this.staged =
                new StagedChanges(changes.stream().filter(Change::isStaged).toList());
        changes.removeIf(Change::isStaged);
        for (Change change : changes) {
            if (change.kind() == Change.Kind.CARRIED
                    && !change.file().hasData()
                    && change.file().equals(change.oldFile())) {
                unavailable.add(change.path());
            } else if (change.ships()) {
                containerFor(router.forFile(change), false).files.add(change);
            }
        }
        for (Change change : changes) {
            if (change.removes()) {
                addDeleteRecords(change);
            }
        }
    }

    /** The old build's format. A folder of loose files has none, so then the new build's, or one that suits its packages. */
    private static ContainerFormat buildFormat(Comparison comparison) throws PakfsException {
        Inventory model = comparison.before().format().isPresent() ? comparison.before() : comparison.after();
        return model.format().isPresent() ? model.format().get() : EngineFormats.suiting(model);
    }

    private void addDeleteRecords(Change change) throws PakfsException {
        BuildFile old = change.oldFile();
        boolean isChunk = old.chunkId() != null
                || (old.isLoose() && buildFormat.ioStore() != null && Names.isPackageFile(old.path()));
        List<PakchunkRouter.Target> targets = isChunk ? List.of() : router.forDeletion(old);
        if (isChunk
                || !targets.stream()
                        .allMatch(target -> target.format().pak().version().has(PakVersion.Feature.DELETE_RECORDS))) {
            notRemoved.add(old.path());
        } else {
            targets.stream()
                    .map(target -> containerFor(target, true))
                    .distinct()
                    .forEach(container -> container.deletions.add(change));
        }
    }

    /** A delete record holds no content, so it may join a container of its name that is encrypted with any key. */
    private PatchContainer containerFor(PakchunkRouter.Target target, boolean isDeleteRecord) {
        List<PatchContainer> named =
                containers.computeIfAbsent(Names.fold(target.baseName()), unused -> new ArrayList<>());
        for (PatchContainer container : named) {
            if (container.format.hasKeyOf(target.format())) {
                container.format = container.format.encryptedLike(target.format());
                return container;
            } else if (isDeleteRecord && container.format.key() != null) {
                return container;
            }
        }
        named.add(new PatchContainer(
                target.baseName() + (named.isEmpty() ? "" : "-" + (named.size() + 1)), target.format()));
        return named.get(named.size() - 1);
    }

    boolean isEmpty() {
        return containers.isEmpty() && staged.isEmpty();
    }

    List<PatchContainer> containers() {
        return containers.values().stream().flatMap(List::stream).toList();
    }

    StagedChanges staged() {
        return staged;
    }

    /** The old paths that the patch cannot hide. */
    List<String> notRemoved() {
        return notRemoved;
    }

    /** The lowest {@code _N_P} that outranks every container of the old build, from any folder. */
    String suffix() {
        List<Layer> layers = comparison.before().tree().layers();
        long lowest = Layers.mainFirst(layers).stream()
                .mapToLong(layer -> Math.max(0, layer.priority().value()) / 100)
                .max()
                .orElse(0);
        Set<Long> ids = layers.stream().map(Layers::containerId).collect(Collectors.toSet());
        // UE4 keeps one header for each container id, and a container keeps its id when it is renamed.
        return LongStream.iterate(lowest, number -> number + 1)
                .mapToObj(number -> "_" + number + "_P")
                .filter(suffix -> containers().stream()
                        .noneMatch(container -> ids.contains(CityHash.id(container.baseName + suffix))))
                .findFirst()
                .orElseThrow();
    }

    /** Says what was guessed, and what a player with this patch would not get. */
    void noteLimits(boolean isSigned) throws PakfsException {
        Consumer<String> notes = comparison.context().notes();
        router.notes().forEach(notes);
        if (!notRemoved.isEmpty()) {
            String reason = buildFormat.ioStore() != null
                    ? "IoStore"
                    : "a pak of version " + buildFormat.pak().version();
            notes.accept(reason + " cannot express a removal, so " + Phrases.count(notRemoved.size(), "file")
                    + " will stay visible: " + Phrases.firstFew(notRemoved) + ".");
        }
        if (!unavailable.isEmpty()) {
            notes.accept("a snapshot holds no data, so the patch lacks the unedited files of its packages: "
                    + Phrases.firstFew(unavailable) + ". Add them to the folder if they came from another cook.");
        }
        if (buildFormat.signed() && !isSigned && !containers.isEmpty()) {
            notes.accept(
                    "the old build is signed, and the patch is not. A game that enforces signatures will refuse it; its publisher can pass --sign.");
        }
        if (staged.isEmpty() && comparison.changesGlobalContainer()) {
            notes.accept("global.utoc differs, and no patch can replace it. Ship it with the new executable.");
        }
    }
}
