package dev.pakfs.patch.pack;

import dev.pakfs.patch.inventory.BuildFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What writing some containers gave.
 *
 * @param outputs the files that were written
 * @param size the decoded size of the files that were packed
 * @param storedSize the size of the outputs
 * @param shared the files that take no room, because they share the data of an equal one
 */
public record PackResult(
        List<Path> outputs, int files, int deletions, long size, long storedSize, int shared, BlockCounts blocks) {

    public static final PackResult NOTHING = new PackResult(List.of(), 0, 0, 0, 0, 0, BlockCounts.NONE);

    /** Call it once the outputs are committed. */
    public static PackResult of(PackInput input, ContainerPlan.Receipt receipt, PendingOutputs outputs) {
        List<BuildFile> files = input.files();
        return new PackResult(
                outputs.paths(),
                files.size(),
                input.deletions().size(),
                files.stream().mapToLong(BuildFile::size).sum(),
                outputs.size(),
                (int) IntStream.range(0, files.size())
                        .filter(i -> receipt.dataSizes()[i] == 0 && files.get(i).size() > 0)
                        .count(),
                receipt.blocks());
    }
}
