package dev.pakfs.patch.pack;

import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.vfs.tree.ContainerFiles;
import java.nio.file.Path;
import java.util.List;

/**
 * What writing some containers gave.
 *
 * @param outputs the files of the containers
 * @param size the decoded size of the files that were packed
 * @param storedSize the size of all that was written
 * @param shared the files that take no room, because they share the data of an equal one
 */
public record PackResult(
        List<Path> outputs, int files, int deletions, long size, long storedSize, int shared, BlockCounts blocks) {

    public static final PackResult NOTHING = new PackResult(List.of(), 0, 0, 0, 0, 0, BlockCounts.NONE);

    /** Call it once the outputs are committed. */
    public static PackResult of(List<ContainerPlan.Receipt> receipts, PendingOutputs outputs) {
        return new PackResult(
                outputs.paths().stream()
                        .filter(path -> ContainerFiles.belongsToContainer(path.toString()))
                        .toList(),
                receipts.stream()
                        .mapToInt(receipt -> receipt.input().files().size())
                        .sum(),
                receipts.stream()
                        .mapToInt(receipt -> receipt.input().deletions().size())
                        .sum(),
                receipts.stream()
                        .flatMap(receipt -> receipt.input().files().stream())
                        .mapToLong(BuildFile::size)
                        .sum(),
                outputs.size(),
                receipts.stream().mapToInt(ContainerPlan.Receipt::sharedFiles).sum(),
                receipts.stream().map(ContainerPlan.Receipt::blocks).reduce(BlockCounts.NONE, BlockCounts::plus));
    }
}
