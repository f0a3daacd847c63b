package dev.pakfs.patch;

import static java.util.Objects.requireNonNullElse;

import dev.pakfs.game.query.ModWarnings;
import dev.pakfs.game.source.StagedPatch;
import dev.pakfs.patch.convert.EditedFiles;
import dev.pakfs.patch.convert.TargetLayout;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.patch.pack.ContainerPlan;
import dev.pakfs.patch.pack.PackJob;
import dev.pakfs.patch.pack.PackResult;
import dev.pakfs.patch.pack.PackageCheck;
import dev.pakfs.patch.pack.PendingOutputs;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The containers and staged files that turn one build into another.
 *
 * @param written null if there was nothing to write
 * @param notRemoved the removed files that the format cannot hide
 * @param checked the number of files in the patched build's containers, each of which was compared with the new build
 */
public record Patch(
        @Nullable PackResult written,
        List<ContainerSummary> containers,
        List<String> stagedFiles,
        List<String> stagedRemovals,
        List<String> notRemoved,
        int checked) {

    /** One container of the patch. {@code keyGuid} is null if it is not encrypted. */
    public record ContainerSummary(
            String name,
            int files,
            int deleteRecords,
            @Nullable String keyGuid) {}

    /** Nothing takes its place in {@code folder} unless all has passed the check. {@code edited} are among the new files. */
    public static Patch write(
            Comparison comparison, EditedFiles edited, PatchOptions options, Path folder, PendingOutputs outputs)
            throws PakfsException {
        Inventory after = comparison.after();
        if (after.isSnapshot()) {
            throw PakfsException.usage(
                    after.name(), "a snapshot holds no data to put in a patch", "Name the new build itself");
        }
        PackJob.refuseNameClashes(
                after.tree().layers().stream().filter(Layers::isLoose).toList());
        Tree old = comparison.before().tree();
        (comparison.isPartial()
                        ? ModWarnings.overridesNothing(old, after.tree(), after.name())
                        : ModWarnings.wronglyRooted(old, after.tree(), after.name()))
                .ifPresent(comparison.context().options().warnings());
        var plan = new PatchPlan(comparison, options);
        List<ContainerPlan> containers = new ArrayList<>();
        String suffix = plan.suffix();
        for (PatchContainer container : plan.containers()) {
            containers.add(container.plan(folder.resolve(container.baseName + suffix), comparison, options));
        }
        PackResult written = null;
        int checked = 0;
        if (!plan.isEmpty()) {
            refuseLeftovers(folder, plan, comparison);
            List<ContainerPlan.Receipt> receipts = new ArrayList<>();
            for (ContainerPlan container : containers) {
                PackageCheck.run(
                        container.input(),
                        TargetLayout.of(null, container.format(), comparison.before()),
                        comparison.context());
            }
            for (ContainerPlan container : containers) {
                receipts.add(container.write(outputs));
            }
            if (!plan.staged().isEmpty()) {
                plan.staged().write(folder, outputs, comparison);
            }
            checked = PatchCheck.run(comparison, edited, plan, containers, outputs);
            outputs.commit();
            written = PackResult.of(receipts, outputs);
        }
        plan.noteLimits(options.shipping().sign());
        return new Patch(
                written,
                containers.stream().map(Patch::summary).toList(),
                plan.staged().shipped().stream().map(BuildFile::path).toList(),
                plan.staged().removed(),
                plan.notRemoved(),
                checked);
    }

    private static ContainerSummary summary(ContainerPlan container) {
        ContainerFormat.KeyReference key = container.format().key();
        return new ContainerSummary(
                String.valueOf(container.output().getFileName()),
                container.input().files().size(),
                container.input().deletions().size(),
                key == null ? null : key.guid().toString());
    }

    /** An earlier patch of the same number may have had parts that this one lacks, and those would pass for its own. */
    private static void refuseLeftovers(Path folder, PatchPlan plan, Comparison comparison) throws PakfsException {
        Set<String> replaced =
                plan.containers().stream().map(container -> container.baseName).collect(Collectors.toSet());
        String suffix = plan.suffix() + ContainerFiles.PAK;
        Stream<String> containers = Stream.of(comparison.before(), comparison.after())
                .flatMap(build -> Layers.mainFirst(build.tree().layers()).stream())
                .filter(layer -> !Layers.isPatch(layer)
                        || ContainerFiles.pakchunk(layer.name()).isPresent())
                .map(layer -> Layers.baseName(Layers.stem(layer)))
                .filter(name -> !replaced.contains(name))
                .map(name -> name + suffix);
        Set<String> present = Set.of(requireNonNullElse(folder.toFile().list(), new String[0]));
        Optional<String> leftover = Stream.concat(
                        containers, Stream.ofNullable(plan.staged().isEmpty() ? StagedPatch.FILE : null))
                .filter(present::contains)
                .findFirst();
        if (leftover.isPresent()) {
            throw PakfsException.output(
                    folder.resolve(leftover.get()),
                    "it belongs to an earlier patch, and would pass for a part of this one",
                    "Remove that patch, or choose another folder");
        }
    }
}
