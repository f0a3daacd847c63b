package dev.pakfs.patch;

import dev.pakfs.patch.convert.EditedFiles;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.FileHashes;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.patch.pack.ContainerPlan;
import dev.pakfs.patch.pack.PendingLayers;
import dev.pakfs.patch.pack.PendingOutputs;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens a pending patch as any container is opened, lays it over the old build, and compares that with the new one. */
final class PatchCheck {
    private PatchCheck() {}

    /** Returns the number of files in the patched build. */
    static int run(
            Comparison comparison,
            EditedFiles edited,
            PatchPlan plan,
            List<ContainerPlan> containers,
            PendingOutputs outputs)
            throws PakfsException {
        try (var pending = new PendingLayers(containers, outputs, comparison.context())) {
            List<Layer> patch = pending.layers();
            List<Layer> layers = Stream.concat(
                            comparison.before().tree().layers().stream().map(PatchCheck::belowPatches), patch.stream())
                    .toList();
            Inventory patched = Inventory.of(
                    "the patched build",
                    Tree.merge(layers, true, comparison.before().tree().deleteRule(), warning -> {}));
            comparison
                    .hashes()
                    .decode(patched.files().stream()
                            .map(BuildFile::entry)
                            .filter(entry -> patch.contains(entry.layer()))
                            .toList());
            Optional<String> fault = fault(comparison, plan, patched);
            if (fault.isPresent()) {
                throw new PakfsException(
                        PakfsException.Kind.NOT_FOUND,
                        containers.isEmpty() ? "the patch" : containers.get(0).output(),
                        "it was not written, because laid over the old build it " + fault.get(),
                        "Ship the whole build with pack instead");
            }
            edited.verify(comparison.before(), patched.tree());
            return patched.fileCount();
        }
    }

    private static Optional<String> fault(Comparison comparison, PatchPlan plan, Inventory patched)
            throws PakfsException {
        record Expectation(BuildFile actual, BuildFile wanted) {}
        Inventory before = comparison.before();
        Inventory after = comparison.after();
        Set<String> notRemoved = plan.notRemoved().stream().map(Names::fold).collect(Collectors.toSet());
        // Hashes are compared at once where both are known, so this holds only the files that need decoding first.
        List<Expectation> expectations = new ArrayList<>();
        FileHashes hashes = comparison.hashes();
        for (BuildFile file : patched.files()) {
            BuildFile wanted = after.find(file);
            if (wanted == null
                    && (comparison.isPartial() || file.isNameless() || notRemoved.contains(Names.fold(file.path())))) {
                wanted = before.find(file);
            }
            if (wanted == null) {
                return Optional.of("still shows " + file.path());
            } else if (!hashes.areKnownEqual(file.entry(), wanted.entry())) {
                expectations.add(new Expectation(file, wanted));
            }
        }
        hashes.fill(expectations.stream().flatMap(pair -> Stream.of(pair.actual.entry(), pair.wanted.entry())));
        return expectations.stream()
                .filter(pair -> !hashes.haveSameContent(pair.actual.entry(), pair.wanted.entry()))
                .map(pair -> "shows other bytes for " + pair.actual.path() + " than the new build")
                .findFirst()
                .or(() -> Stream.concat(
                                after.files().stream(),
                                comparison.isPartial() ? before.files().stream() : Stream.empty())
                        .filter(file -> patched.find(file) == null)
                        .map(file -> "lacks " + file.path())
                        .findFirst());
    }

    /** Loose files would lie above any patch. In the old build they stand for packed ones, so they go below it. */
    private static Layer belowPatches(Layer layer) {
        return Layers.isLoose(layer)
                ? new Layer(layer.name(), layer.container(), new Layer.Priority(0, "", false), layer.sortKey())
                : layer;
    }
}
