package dev.pakfs.patch;

import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.PackContext;
import dev.pakfs.patch.pack.ContainerPlan;
import dev.pakfs.patch.pack.PackJob;
import dev.pakfs.patch.pack.PackOptions;
import dev.pakfs.patch.pack.PackResult;
import dev.pakfs.patch.pack.PendingOutputs;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The containers that turn one build into another.
 *
 * @param written null if there was nothing to write
 * @param staying the removed files that the format cannot hide
 * @param checked the files of the patched build, each of which was compared with the new build
 */
public record Patch(@Nullable PackResult written, List<String> staying, int checked) {
    /** Nothing takes its place in {@code folder} unless it has passed the check. */
    public static Patch write(
            Inventory before, Inventory after, boolean partial, Path folder, PackContext shop, PendingOutputs staging)
            throws PakfsException {
        Tree tree = after.tree();
        if (tree == null) {
            throw PackOptions.usage(
                    after.name(), "a snapshot holds no data to put in a patch", "Name the new build itself");
        }
        PackJob.refuseClashes(tree.layers().stream()
                .filter(layer -> layer.container().addressing() == Container.Addressing.LOOSE)
                .toList());
        var comparison = new Comparison(before, after, partial, shop);
        var plan = new PatchPlan(comparison);
        PackResult written = null;
        int checked = 0;
        if (!plan.isEmpty()) {
            ContainerPlan shipment = plan.shipment(folder, shop);
            staging.begin(shipment);
            ContainerPlan.Receipt receipt = shipment.write(staging::open, shop, true);
            checked = PatchCheck.run(comparison, plan, shipment, staging, shop);
            staging.commit();
            shipment.noteCodec(receipt.blocks(), shop.notes());
            written = PackResult.of(shipment, receipt, staging);
        }
        plan.noteLimits(shop.notes());
        return new Patch(written, plan.staying(), checked);
    }
}
