package dev.pakfs.patch;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.AesKey;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.vfs.KeyRing;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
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
final class PatchPlan {
    private static final Pattern PATCH_SUFFIX = Pattern.compile("(?i)(_\\d+)?_P$");
    private static final int NAMED = 3;

    private final Comparison comparison;
    private final PackFormat format;
    private final List<Change> shipped = new ArrayList<>();
    private final List<Change> deleted = new ArrayList<>();
    private final List<Change> staying = new ArrayList<>();
    private final List<Change> lacking = new ArrayList<>();

    PatchPlan(Comparison comparison) throws PakfsException {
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
    private static PackFormat format(Comparison comparison) throws PakfsException {
        Optional<PackFormat> known = comparison.before().format().isPresent()
                ? comparison.before().format()
                : comparison.after().format();
        if (known.isPresent()) {
            return known.get();
        }
        Optional<Engine> engine = PackSettings.guessEngine(comparison.after());
        return PackFormat.of(engine.orElse(Engine.USUAL), engine.isPresent());
    }

    private boolean canDelete(Item old) {
        boolean isChunk = old.chunkId != null
                || (old.part.isLoose() && format.ioStore() != null && Names.isPackageFile(old.path));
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
    List<String> staying() {
        return staying.stream()
                .map(change -> requireNonNull(change.before).path)
                .toList();
    }

    /** The main container's name, with a number that outranks every container of the old build from any folder. */
    String fileName() {
        List<Part> parts = comparison.before().parts();
        List<Part> containers = Part.mainFirst(parts);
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

    Shipment shipment(Path folder, Workshop shop) throws PakfsException {
        PackFormat.Lock lock = format.lock();
        KeyRing keys = shop.options().keys();
        AesKey key = lock == null
                ? null
                : lock.keyIn(keys)
                        .orElseThrow(() -> keys.noneFits(comparison.before().name(), lock.guid()));
        var cargo = new Cargo(
                shipped.stream().map(Change::item).toList(),
                deleted.stream()
                        .map(change -> requireNonNull(change.before).path)
                        .toList(),
                List.of(comparison.after(), comparison.before()),
                item -> true,
                item -> format.pak().encryptsData());
        return Shipment.plan(
                folder.resolve(fileName()),
                format.withRoomFor(cargo.items()),
                Recipe.following(format),
                key,
                cargo,
                shop.threads());
    }

    /** Says what a player with this patch would not get. */
    void noteLimits(Consumer<String> notes) throws PakfsException {
        if (!staying.isEmpty()) {
            String reason = format.ioStore() != null
                    ? "IoStore"
                    : "a pak of version " + format.pak().version();
            notes.accept(reason + " cannot express a removal, so " + Words.count(staying.size(), "file")
                    + " will stay visible: " + Words.some(staying(), NAMED) + ".");
        }
        if (!lacking.isEmpty()) {
            notes.accept("a snapshot holds no data, so the patch lacks the unedited files of its packages: "
                    + Words.some(lacking.stream().map(Change::path).toList(), NAMED)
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
