package dev.pakfs.cli.patching;

import com.google.gson.JsonObject;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.patch.pack.BlockCounts;
import dev.pakfs.patch.pack.PackResult;
import java.nio.file.Path;
import java.util.Locale;

/** How a written container is put, in words and in JSON, the same in pack and patch. */
final class PackSummary {
    private PackSummary() {}

    static JsonObject json(PackResult written) {
        var result = new JsonObject();
        result.add(
                "outputs",
                EntryText.texts(written.outputs().stream().map(Path::toString).toList()));
        result.addProperty("files", written.files());
        result.addProperty("deleteRecords", written.deletions());
        result.addProperty("sharedFiles", written.shared());
        result.addProperty("size", written.size());
        result.addProperty("storedSize", written.storedSize());
        result.addProperty("blocksCompressed", written.blocks().compressed());
        result.addProperty("blocksFromStore", written.blocks().fromStore());
        result.addProperty("blocksCopied", written.blocks().copied());
        result.addProperty("hitRate", written.blocks().hitRate());
        return result;
    }

    static void print(PackResult written, Terminal terminal) {
        terminal.line("Packed " + Sizes.count(written.files(), "file", "files") + ", " + Sizes.format(written.size())
                + (written.deletions() == 0
                        ? ""
                        : ", and " + Sizes.count(written.deletions(), "delete record", "delete records"))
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
