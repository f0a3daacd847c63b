package dev.pakfs.patch.merge;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.object.DataFile;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.compare.PackageMerge;
import dev.pakfs.asset.object.compare.ValueClash;
import dev.pakfs.asset.object.compare.ValueClash.Version;
import dev.pakfs.asset.object.compare.ValueMerge;
import dev.pakfs.asset.object.edit.PackageEdit;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.locale.Locres;
import dev.pakfs.asset.object.locale.LocresEdit;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.patch.convert.EditedFiles;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the mods that bring the same file, value by value where pakfs can decode it, and makes the file that has all
 * their changes. Where they clash, the highest mod's version is taken.
 */
public final class ModMerge {
    private final Inventory base;
    private final List<Mod> mods;
    private final EditedFiles.Decoders decoders;
    private final Consumer<String> notes;
    private final Map<Mod, ObjectDecoder> moddedBuilds = new HashMap<>();
    private final List<Overlap> overlaps = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private @Nullable ObjectDecoder baseDecoder;

    /** Makes one merged file. {@code targets} has the packages of the base and of all the mods. */
    private interface Step {
        void addTo(EditedFiles edited, PackageGraph targets) throws PakfsException;
    }

    /** One mod's files of one package, or its one other file. */
    private record Share(Mod mod, List<BuildFile> files) {
        static Share whole(Mod mod) {
            return new Share(mod, mod.files().files());
        }
    }

    /** Compares at once. {@code mods} has the lowest first. */
    public ModMerge(Inventory base, List<Mod> mods, EditedFiles.Decoders decoders, Consumer<String> notes)
            throws PakfsException {
        this.base = base;
        this.mods = mods;
        this.decoders = decoders;
        this.notes = notes;
        Map<String, List<Share>> byKey = new TreeMap<>();
        for (Mod mod : mods) {
            mod.files().files().stream()
                    .collect(Collectors.groupingBy(BuildFile::packageKey))
                    .forEach((key, files) ->
                            byKey.computeIfAbsent(key, any -> new ArrayList<>()).add(new Share(mod, files)));
        }
        for (List<Share> shares : byKey.values()) {
            if (shares.size() > 1 && !haveSameFiles(shares)) {
                compare(shares);
            }
        }
    }

    /**
     * The overlaps among the patches and mods of one build, by {@link BuildFile#packageKey}. Mods are made for the game with
     * its own patches, which lie beside its containers and are named after them. Where fewer than two other mods bring a
     * file, those patches are compared as mods too.
     */
    public static Map<String, Overlap> overlapsIn(Tree build, EditedFiles.Decoders decoders, Consumer<String> notes)
            throws PakfsException {
        Set<String> baseNames = build.layers().stream()
                .filter(layer -> !layer.priority().patch())
                .map(layer -> ContainerFiles.stem(layer.name()))
                .collect(Collectors.toSet());
        Predicate<Layer> isPatch = layer -> layer.priority().patch();
        Predicate<Layer> isMod = isPatch.and(layer ->
                Layers.isLoose(layer) || !baseNames.contains(Layers.baseName(ContainerFiles.stem(layer.name()))));
        Set<List<Layer>> choices = new LinkedHashSet<>();
        Stream.of(isMod, isPatch)
                .forEach(choice ->
                        choices.add(build.layers().stream().filter(choice).toList()));
        Map<String, Overlap> overlaps = new HashMap<>();
        for (List<Layer> upper : choices) {
            List<Layer> lower = build.layers().stream()
                    .filter(layer -> !upper.contains(layer))
                    .toList();
            new ModMerge(
                            Inventory.of("the base", Layers.stack(lower, List.of(), build.deleteRule())),
                            Mod.among(upper),
                            decoders,
                            notes)
                    .overlaps.forEach(overlap -> overlaps.putIfAbsent(BuildFile.packageKey(overlap.path()), overlap));
        }
        return overlaps;
    }

    /**
     * A game without those of the mods that are installed in it. With one of them counted as the base, the others would
     * seem to undo its changes.
     */
    public static Inventory without(Inventory game, List<Layer> modLayers, Consumer<String> notes)
            throws PakfsException {
        List<Layer> layers = new ArrayList<>(game.tree().layers());
        List<Mod> mods = Mod.among(modLayers);
        for (Mod installed : Mod.among(layers.stream().filter(Layers::isPatch).toList())) {
            for (Mod mod : mods) {
                if (haveSameFiles(List.of(Share.whole(installed), Share.whole(mod)))
                        && layers.removeAll(installed.files().tree().layers())) {
                    notes.accept(installed.name() + " is one of the mods, and does not count as part of the base.");
                }
            }
        }
        return layers.size() == game.tree().layers().size()
                ? game
                : Inventory.of(game.name(), Tree.merge(layers, true, game.tree().deleteRule(), warning -> {}));
    }

    /** In the order of their paths. */
    public List<Overlap> overlaps() {
        return overlaps;
    }

    /** All the mods' files, each from the highest mod that has it. A note names each mod whose deletions are lost. */
    public Inventory stacked() {
        for (Layer layer : modLayers()) {
            if (!Layers.isLoose(layer)
                    && IntStream.range(0, layer.container().names().size())
                            .anyMatch(layer.container()::isDeleteRecord)) {
                notes.accept(layer.name() + " also deletes files, which the merged mod does not.");
            }
        }
        return Inventory.of(
                "the mods", Layers.stack(List.of(), modLayers(), base.tree().deleteRule()));
    }

    /** The merged files, which belong above {@link #stacked}. */
    public EditedFiles merged() throws PakfsException {
        var edited = new EditedFiles(decoders);
        if (!steps.isEmpty()) {
            var targets = new PackageGraph(Layers.stack(base.tree(), modLayers()), warning -> {});
            for (Step step : steps) {
                step.addTo(edited, targets);
            }
        }
        return edited;
    }

    private List<Layer> modLayers() {
        return mods.stream()
                .flatMap(mod -> mod.files().tree().layers().stream())
                .toList();
    }

    private void compare(List<Share> shares) throws PakfsException {
        BuildFile any = shares.get(0).files.get(0);
        BuildFile header = any.headerIn(base).orElse(null);
        List<String> names = shares.stream().map(share -> share.mod.name()).toList();
        String path = header != null ? header.path() : any.path();
        PackageNode node = header == null
                ? null
                : base.packages().containing(header.node()).orElseThrow();
        List<ValueClash> clashes;
        try {
            clashes = header != null && node != null
                    ? mergePackage(header, node, shares)
                    : DataFile.of(path).equals(Optional.of(DataFile.LOCRES)) ? mergeLocres(shares) : chooseFile(shares);
        } catch (PakfsException e) {
            if (e.kind() != PakfsException.Kind.UNSUPPORTED && e.kind() != PakfsException.Kind.DAMAGED) {
                throw e;
            }
            notes.accept(e.getMessage() + " Its versions cannot be merged.");
            clashes = wholeFileClash(shares, "brings its own version");
        }
        overlaps.add(new Overlap(path, node == null ? null : base.packages().name(node), names, clashes));
    }

    private List<ValueClash> mergePackage(BuildFile header, PackageNode node, List<Share> shares)
            throws PakfsException {
        if (baseDecoder == null) {
            baseDecoder = decoders.of(base.packages());
        }
        List<PackageMerge.Copy> copies = new ArrayList<>();
        for (Share share : shares) {
            ObjectDecoder decoder = moddedBuild(share.mod);
            boolean ownBulkData = false;
            for (BuildFile file : bulkFiles(share)) {
                ownBulkData |= !haveSameBytes(file, base.find(file));
            }
            copies.add(new PackageMerge.Copy(
                    share.mod.name(), decoder, decoder.graph().withId(node.id()), ownBulkData));
        }
        PackageMerge merge = PackageMerge.of(new PackageMerge.Copy(base.name(), baseDecoder, node, false), copies);
        PackageMerge.Copy carrier = copies.get(merge.carrier());
        steps.add((edited, targets) -> {
            var against = new PackageEdit.Base(carrier.decoder(), carrier.node(), targets, merge.copies(), notes);
            edited.addPackage(
                    header,
                    PackageEdit.evenIfUnchanged(merge.json(), "the merge of " + header.path(), against),
                    shares.get(merge.carrier()).files.get(0));
            for (BuildFile file :
                    shares.stream().flatMap(share -> bulkFiles(share).stream()).toList()) {
                BuildFile carried = shares.get(merge.carrier()).mod.files().find(file);
                edited.raise(carried != null ? carried : Objects.requireNonNullElse(base.find(file), file));
            }
        });
        return merge.clashes();
    }

    private List<ValueClash> mergeLocres(List<Share> shares) throws PakfsException {
        BuildFile highest = shares.get(shares.size() - 1).files.get(0);
        BuildFile inBase = base.find(highest);
        List<Version> versions = new ArrayList<>();
        for (Share share : shares) {
            versions.add(
                    new Version(share.mod.name(), locres(share.files.get(0)).translations()));
        }
        var merge = new ValueMerge();
        Value merged = Objects.requireNonNull(
                merge.merge("", inBase == null ? null : locres(inBase).translations(), versions));
        steps.add((edited, targets) -> {
            Locres carrier = locres(highest);
            LocresEdit.of(
                            JsonOutput.document(carrier.toValue(merged)),
                            "the merge of " + highest.path(),
                            carrier,
                            notes)
                    .ifPresent(bytes -> edited.add(highest.path(), bytes, highest));
        });
        return merge.clashes();
    }

    /** A file with no values to merge. A mod that only repeats the base's version gives way. */
    private List<ValueClash> chooseFile(List<Share> shares) throws PakfsException {
        List<Share> changed = new ArrayList<>();
        for (Share share : shares) {
            if (!haveSameBytes(share.files.get(0), base.find(share.files.get(0)))) {
                changed.add(share);
            }
        }
        Share winner = changed.get(changed.size() - 1);
        if (!winner.equals(shares.get(shares.size() - 1))) {
            steps.add((edited, targets) -> edited.raise(winner.files.get(0)));
        }
        return haveSameFiles(changed) ? List.of() : wholeFileClash(changed, "brings its own version");
    }

    private static List<ValueClash> wholeFileClash(List<Share> shares, String words) {
        return List.of(new ValueClash(
                "",
                null,
                shares.stream()
                        .map(share -> new Version(share.mod.name(), new Value.Str(words)))
                        .toList()));
    }

    /** The base with one mod over it, as that mod's author had it. */
    private ObjectDecoder moddedBuild(Mod mod) throws PakfsException {
        ObjectDecoder decoder = moddedBuilds.get(mod);
        if (decoder == null) {
            decoder = decoders.of(new PackageGraph(
                    Layers.stack(base.tree(), mod.files().tree().layers()), warning -> {}));
            moddedBuilds.put(mod, decoder);
        }
        return decoder;
    }

    private static List<BuildFile> bulkFiles(Share share) {
        return share.files.stream()
                .filter(file ->
                        !file.isPackageHeader() && !file.path().equalsIgnoreCase(file.withSuffix(PackageFile.EXPORTS)))
                .toList();
    }

    private static Locres locres(BuildFile file) throws PakfsException {
        try (Content content = file.open()) {
            return Locres.read(
                    DataFile.bytesOf(content, file.path()),
                    file.path() + " in " + file.layer().name());
        }
    }

    private static boolean haveSameFiles(List<Share> shares) throws PakfsException {
        Share first = shares.get(0);
        for (Share share : shares.subList(1, shares.size())) {
            if (share.files.size() != first.files.size()) {
                return false;
            }
            for (BuildFile file : share.files) {
                if (!haveSameBytes(file, first.mod.files().find(file))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean haveSameBytes(BuildFile one, @Nullable BuildFile other) throws PakfsException {
        if (other == null || one.size() != other.size()) {
            return false;
        }
        try (Content first = one.open();
                Content second = other.open()) {
            return first.hasSameBytesAs(second);
        }
    }
}
