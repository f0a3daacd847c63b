package dev.pakfs.patch.pack;

import dev.pakfs.patch.inventory.BuildFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A container that has been written.
 *
 * @param outputs its files
 * @param size of the files in it, decoded
 * @param storedSize of the outputs
 * @param shared the files that take no room because an equal one is there
 */
public record PackResult(
        List<Path> outputs, int files, int deletions, long size, long storedSize, int shared, BlockCounts blocks) {
    public static final PackResult NOTHING = new PackResult(List.of(), 0, 0, 0, 0, 0, BlockCounts.NONE);

    public static PackResult of(ContainerPlan shipment, ContainerPlan.Receipt receipt, PendingOutputs staging) {
        Map<BuildFile, Long> sizes = receipt.sizes();
        return new PackResult(
                staging.outputs(),
                sizes.size(),
                shipment.deletions().size(),
                sizes.keySet().stream().mapToLong(item -> item.size).sum(),
                staging.size(),
                (int) sizes.entrySet().stream()
                        .filter(row -> row.getValue() == 0 && row.getKey().size > 0)
                        .count(),
                receipt.blocks());
    }
}
