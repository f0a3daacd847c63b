package dev.pakfs.patch;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.AesKey;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.diff.Phrases;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.InventoryLayer;
import dev.pakfs.patch.inventory.PackContext;
import dev.pakfs.patch.pack.CompressionSettings;
import dev.pakfs.patch.pack.ContainerPlan;
import dev.pakfs.patch.pack.EngineFormats;
import dev.pakfs.patch.pack.PackInput;
import dev.pakfs.patch.pack.PackSettings;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The patch that a comparison calls for: its name and format, what it holds, and what it cannot express. */
public final class PatchPlan {
    private static final Pattern PATCH_SUFFIX = Pattern.compile("(?i)(_\\d+)?_P$");
    private static final int NAMED = 3;

    private final Comparison comparison;
    private final ContainerFormat format;
    private final List<Change> shipped = new ArrayList<>();
    private final List<Change> deleted = new ArrayList<>();
    private final List<Change> staying = new ArrayList<>();
    private final List<Change> lacking = new ArrayList<>();

    public PatchPlan(Comparison comparison) throws PakfsException {
        this.comparison = comparison;
        this.format = format(comparison);
        for (Change change : comparison.changes()) {
            if (change.ships()) {
                // With only edited files and a snapshot, the rest of a package is nowhere to be had.
                (change.kind == Change.Kind.CARRIED
                                        && change.item().equals(change.before)
                                        && !change.item().hasData()
                                ? lacking
                                : shipped)
                        .add(change);
            }
            if (change.removes()) {
                (canDelete(requireNonNull(change.before)) ? deleted : staying).add(change);
            }
        }
        for (List<Change> changes : List.of(shipped, deleted, staying)) {
            changes.sort(Comparator.comparing(Change::path));
        }
    }

    /** The old build's. A folder of loose files has none, so then the new build's, or one that suits its packages. */
    private static ContainerFormat format(Comparison comparison) throws PakfsException {
        Optional<ContainerFormat> known = comparison.before().format().isPresent()
                ? comparison.before().format()
                : comparison.after().format();
        if (known.isPresent()) {
            return known.get();
        }
        Optional<EngineFormats> engine = PackSettings.guessEngine(comparison.after());
        return ContainerFormat.of(engine.orElse(EngineFormats.USUAL), engine.isPresent());
    }

    private boolean canDelete(BuildFile old) {
        boolean isChunk = old.chunkId != null
                || (old.part.isLoose() && format.ioStore() != null && Names.isPackageFile(old.path));
        return !isChunk && format.pak().version().has(PakVersion.Feature.DELETE_RECORDS);
    }

    public boolean isEmpty() {
        return shipped.isEmpty() && deleted.isEmpty();
    }

    public List<Change> shipped() {
        return shipped;
    }

    public List<Change> deleted() {
        return deleted;
    }

    /** The old paths that the patch cannot hide. */
    List<String> staying() {
        return staying.stream()
                .map(change -> requireNonNull(change.before).path)
                .toList();
    }

    /** The main container's name, with a number that outranks every container of the old build from any folder. */
    String fileName() {
        List<InventoryLayer> parts = comparison.before().parts();
        List<InventoryLayer> containers = InventoryLayer.mainFirst(parts);
        String stem = PATCH_SUFFIX
                .matcher(
                        parts.isEmpty()
                                ? ""
                                : (containers.isEmpty() ? parts : containers)
                                        .get(0)
                                        .stem())
                .replaceFirst("");
        // A snapshot may come from anywhere, and a loose folder may be called "..".
        stem = stem.matches("[^.\\p{Cc}<>:\"|?*][^\\p{Cc}<>:\"|?*]{0,199}") ? stem : "Patch";
        long number = containers.stream()
                .mapToLong(part -> Math.max(0, part.priority) / 100)
                .max()
                .orElse(0);
        Set<Long> ids = parts.stream().map(part -> part.containerId).collect(Collectors.toSet());
        // UE4 keeps one header for each id, and a container keeps its id when it is renamed.
        while (ids.contains(CityHash.id(stem + "_" + number + "_P"))) {
            number++;
        }
        return stem + "_" + number + "_P" + (format.ioStore() == null ? ".pak" : ".utoc");
    }

    public ContainerPlan shipment(Path folder, PackContext shop) throws PakfsException {
        ContainerFormat.Lock lock = format.lock();
        KeyRing keys = shop.options().keys();
        AesKey key = lock == null
                ? null
                : lock.keyIn(keys)
                        .orElseThrow(() -> keys.noneFits(comparison.before().name(), lock.guid()));
        var cargo = new PackInput(
                shipped.stream().map(Change::item).toList(),
                deleted.stream()
                        .map(change -> requireNonNull(change.before).path)
                        .toList(),
                List.of(comparison.after(), comparison.before()),
                item -> true,
                item -> format.pak().encryptsData());
        return ContainerPlan.plan(
                folder.resolve(fileName()),
                format.withRoomFor(cargo.items()),
                CompressionSettings.following(format),
                key,
                cargo,
                shop.threads());
    }

    /** Says what a player with this patch would not get. */
    public void noteLimits(Consumer<String> notes) throws PakfsException {
        if (!staying.isEmpty()) {
            String reason = format.ioStore() != null
                    ? "IoStore"
                    : "a pak of version " + format.pak().version();
            notes.accept(reason + " cannot express a removal, so " + Phrases.count(staying.size(), "file")
                    + " will stay visible: " + Phrases.some(staying(), NAMED) + ".");
        }
        if (!lacking.isEmpty()) {
            notes.accept("a snapshot holds no data, so the patch lacks the unedited files of its packages: "
                    + Phrases.some(lacking.stream().map(Change::path).toList(), NAMED)
                    + ". Add them to the folder if they came from another cook.");
        }
        if (format.signed() && !isEmpty()) {
            notes.accept(
                    "the old build is signed, and only its publisher can sign the patch. A game that enforces signatures will refuse it.");
        }
        if (comparison.hasOtherCode()) {
            notes.accept("global.utoc differs, and no patch can replace it. Ship it with the new executable.");
        }
    }
}
