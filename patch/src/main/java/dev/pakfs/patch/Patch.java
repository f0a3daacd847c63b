package dev.pakfs.patch;

import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.patch.pack.ContainerPlan;
import dev.pakfs.patch.pack.PackJob;
import dev.pakfs.patch.pack.PackResult;
import dev.pakfs.patch.pack.PackageCheck;
import dev.pakfs.patch.pack.PendingOutputs;
import dev.pakfs.patch.pack.TargetLayout;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The containers that turn one build into another.
 *
 * @param written null if there was nothing to write
 * @param notRemoved the removed files that the format cannot hide
 * @param checked the number of files in the patched build, each of which was compared with the new build
 */
public record Patch(@Nullable PackResult written, List<String> notRemoved, int checked) {
    /** Nothing takes its place in {@code folder} unless it has passed the check. */
    public static Patch write(Comparison comparison, Path folder, PendingOutputs outputs) throws PakfsException {
        Inventory after = comparison.after();
        if (after.isSnapshot()) {
            throw PakfsException.usage(
                    after.name(), "a snapshot holds no data to put in a patch", "Name the new build itself");
        }
        PackJob.refuseNameClashes(
                after.tree().layers().stream().filter(Layers::isLoose).toList());
        var plan = new PatchPlan(comparison);
        PackResult written = null;
        int checked = 0;
        if (!plan.isEmpty()) {
            ContainerPlan container = plan.container(folder);
            PackageCheck.run(
                    container.input(),
                    TargetLayout.of(null, container.format(), comparison.before()),
                    comparison.context());
            ContainerPlan.Receipt receipt = container.write(outputs);
            checked = PatchCheck.run(comparison, plan, container, outputs);
            outputs.commit();
            written = PackResult.of(container.input(), receipt, outputs);
        }
        plan.noteLimits();
        return new Patch(written, plan.notRemoved(), checked);
    }
}
