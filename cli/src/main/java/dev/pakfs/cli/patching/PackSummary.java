package dev.pakfs.cli.patching;

import com.google.gson.JsonObject;
import dev.pakfs.cli.print.Json;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.patch.pack.BlockCounts;
import dev.pakfs.patch.pack.PackResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Describes a written container, as text and as JSON, for pack and patch. */
final class PackSummary {
    private record PackJson(List<String> outputs, long files, long deleteRecords, long sharedFiles) {}

    private record SizesJson(long size, long storedSize) {}

    private record BlocksJson(long blocksCompressed, long blocksFromStore, long blocksCopied, double hitRate) {}

    private PackSummary() {}

    static JsonObject json(PackResult written) {
        List<String> outputs = written.outputs().stream().map(Path::toString).toList();
        BlockCounts blocks = written.blocks();
        return Json.of(
                new PackJson(outputs, written.files(), written.deletions(), written.shared()),
                new SizesJson(written.size(), written.storedSize()),
                new BlocksJson(blocks.compressed(), blocks.fromStore(), blocks.copied(), blocks.hitRate()));
    }

    static void print(PackResult written, Terminal terminal) {
        terminal.line("Packed " + Sizes.count(written.files(), "file") + ", " + Sizes.format(written.size())
                + (written.deletions() == 0 ? "" : ", and " + Sizes.count(written.deletions(), "delete record"))
                + ", into " + Sizes.format(written.storedSize())
                + (written.shared() == 0
                        ? ""
                        : "; " + Sizes.count(written.shared(), "duplicate takes", "duplicates take") + " no room"));
        written.outputs().forEach(output -> terminal.line("  " + output));
        BlockCounts blocks = written.blocks();
        // Rounded down, so that 100% means all.
        String rate = String.format(Locale.ROOT, "%.1f%%", Math.floor(1000 * blocks.hitRate()) / 10);
        terminal.line("Blocks: " + blocks.compressed() + " compressed, " + blocks.fromStore()
                + " from the store (hit rate " + rate + "), " + blocks.copied() + " copied as stored");
    }
}
