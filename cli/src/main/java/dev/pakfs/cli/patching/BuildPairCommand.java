package dev.pakfs.cli.patching;

import dev.pakfs.cli.options.DecodeArguments;
import dev.pakfs.cli.options.OpeningCommand;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.patch.PatchOptions;
import dev.pakfs.patch.convert.DecodedEdits;
import dev.pakfs.patch.convert.EditedFiles;
import dev.pakfs.patch.convert.PackageConversion;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.pack.ShippingOptions;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command on an old build and a new one. */
abstract class BuildPairCommand extends OpeningCommand {
    static final String VERIFY = "Decode every file, and trust no hash that IoStore has stored. Slower.";

    @Parameters(
            index = "0",
            paramLabel = "OLD",
            description = "One source, such as a staged build or its Paks folder; or a snapshot.")
    String old = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "One source.")
    String current = "";

    @Option(names = "--partial", description = "NEW holds only the edited files, and nothing is removed.")
    boolean partial;

    @Option(names = "--minimal", description = "Leave out the unchanged IoStore bulk data of changed packages.")
    boolean minimal;

    @Option(
            names = "--old-keys",
            description =
                    "Keep the key that each pakchunk has in OLD, or none, even where NEW encrypts it with another.")
    boolean oldKeys;

    @Option(names = "--keep-names", description = PackCommand.KEEP_NAMES)
    boolean keepNames;

    @Option(names = "--verify", description = VERIFY)
    boolean verify;

    @Mixin
    DecodeArguments decoding = new DecodeArguments();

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

    /** The files that the edited JSON in NEW stands for. */
    EditedFiles edits(Inventory before, Inventory after, JobContext context, Terminal terminal) throws PakfsException {
        EditedFiles.Decoders decoders = graph -> decoding.decoder(graph, opening, terminal);
        return partial
                ? DecodedEdits.find(after, file -> true, before, decoders, context)
                : DecodedEdits.ignore(
                        after, "To make it an edit of the old build's file, add --partial", decoders, context);
    }

    /** Compares OLD with NEW as a patch would hold it, so that diff and patch agree. */
    Comparison compare(Inventory before, Inventory after, JobContext context) throws PakfsException {
        var comparison = new Comparison(before, converted(before, after, context), partial, context);
        if (minimal) {
            comparison.leaveOutUnchangedBulkData();
        }
        return comparison;
    }

    /** NEW, with its packages in the layout of OLD's containers. */
    Inventory converted(Inventory before, Inventory after, JobContext context) throws PakfsException {
        return PackageConversion.forPatch(before, after, partial, keepNames, context);
    }

    PatchOptions patchOptions() throws PakfsException {
        return new PatchOptions(oldKeys, shipping(), opening.engine);
    }

    ShippingOptions shipping() throws PakfsException {
        return ShippingOptions.NONE;
    }
}
