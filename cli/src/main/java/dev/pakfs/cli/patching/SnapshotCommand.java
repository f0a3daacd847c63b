package dev.pakfs.cli.patching;

import com.google.gson.JsonObject;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.Snapshot;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "snapshot",
        header = "Record a build's content hashes and packing settings.",
        description = "The file stands in for the build as OLD in diff and patch, and as --base in pack.",
        footer = "  pakfs snapshot Game/Content/Paks -o 1.0.snapshot")
final class SnapshotCommand extends BuildCommand {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            order = 1,
            description = "The snapshot.")
    Path output = Path.of("");

    @Option(names = "--verify", order = 2, description = BuildPairCommand.VERIFY)
    boolean verify;

    @Mixin
    ThreadArguments threads = new ThreadArguments();

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (var bench = new PackResources(opening, terminal)) {
            Inventory inventory = Inventory.of("the build", bench.open(sources));
            bench.checkOutput(output);
            long size = Snapshot.write(inventory, output, bench.workshop(threads, null, !verify));
            if (json) {
                var summary = new JsonObject();
                summary.addProperty("output", output.toString());
                summary.addProperty("files", inventory.fileCount());
                summary.addProperty("size", inventory.size());
                summary.addProperty("storedSize", size);
                terminal.json(summary);
            } else {
                terminal.line("Recorded " + Sizes.count(inventory.fileCount(), "file", "files") + ", "
                        + Sizes.format(inventory.size()) + ", in " + output + " (" + Sizes.format(size) + ")");
            }
            return ExitCode.DONE;
        }
    }
}
