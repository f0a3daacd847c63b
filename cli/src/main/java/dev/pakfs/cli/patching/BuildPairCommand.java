package dev.pakfs.cli.patching;

import dev.pakfs.cli.options.OpeningCommand;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command on an old build and a new one. */
abstract class BuildPairCommand extends OpeningCommand {
    static final String VERIFY = "Decode every file, and trust no hash that IoStore has stored. Slower.";

    @Parameters(index = "0", paramLabel = "OLD", description = "One source, such as a Paks folder; or a snapshot.")
    String old = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "One source.")
    String current = "";

    @Option(names = "--partial", description = "NEW holds only the edited files, and nothing is removed.")
    boolean partial;

    @Option(names = "--verify", description = VERIFY)
    boolean verify;

    @Mixin
    ThreadArguments threads = new ThreadArguments();

    @Mixin
    StoreArguments storing = new StoreArguments();

    /** Gives the exit code. */
    abstract int run(Inventory before, Inventory after, PackResources resources, Terminal terminal)
            throws PakfsException;

    @Override
    public final int run(Terminal terminal) throws PakfsException {
        try (var resources = new PackResources(opening, terminal)) {
            List<Inventory> builds = resources.inventories(old, current);
            int code = run(builds.get(0), builds.get(1), resources, terminal);
            resources.printNotes();
            return code;
        }
    }

    JobContext context(PackResources resources) throws PakfsException {
        return resources.context(threads, storing, !verify);
    }
}
