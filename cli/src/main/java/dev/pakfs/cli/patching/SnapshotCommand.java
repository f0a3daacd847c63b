package dev.pakfs.cli.patching;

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
            description = "The snapshot.")
    Path output = Path.of("");

    @Option(names = "--verify", description = BuildPairCommand.VERIFY)
    boolean verify;

    @Mixin
    ThreadArguments threads = new ThreadArguments();

    private record SnapshotJson(String output, long files, long size, long storedSize, long stagedFiles) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (var resources = new PackResources(opening, terminal)) {
            Inventory inventory = resources.inventory("the build", sources);
            int staged = inventory.staged().map(Inventory::fileCount).orElse(0);
            resources.checkOutput(output);
            long size = Snapshot.write(inventory, output, resources.context(threads, null, !verify));
            if (json) {
                terminal.json(
                        new SnapshotJson(output.toString(), inventory.fileCount(), inventory.size(), size, staged));
            } else {
                terminal.line(
                        "Recorded " + Sizes.count(inventory.fileCount(), "file") + ", " + Sizes.format(inventory.size())
                                + (staged == 0 ? "" : ", and " + Sizes.count(staged, "staged file")) + ", in " + output
                                + " (" + Sizes.format(size) + ")");
            }
            return ExitCode.DONE;
        }
    }
}
