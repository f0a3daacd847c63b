package dev.pakfs.cli.patching;

import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.options.DecodeArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.OpeningCommand;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.source.ResponseFile;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.pack.PackJob;
import dev.pakfs.patch.pack.PackOptions;
import dev.pakfs.patch.pack.PackResult;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "pack",
        header = "Write a .pak or an IoStore container.",
        description =
                "It packs the merged files, so it also merges patches into a base and converts codecs. What is not"
                        + " asked for follows --base, or else the source containers.",
        footer = {
            "  pakfs pack Cooked -o Game-Windows.pak --engine 4.27",
            "  pakfs pack MyMod -o MyMod_P.utoc --base Game/Content/Paks",
            "  pakfs pack Game/Content/Paks -o merged/Game-Windows.utoc --order open.log",
            "  pakfs pack --response PakList.txt -o Game.pak --encrypt --keys Crypto.json"
        })
final class PackCommand extends OpeningCommand {
    static final String KEEP_NAMES =
            "In converting to Zen, keep every name. For an editor that adds names and does not count them.";

    @Parameters(arity = "0..*", paramLabel = "SOURCE", description = BuildArguments.SOURCES)
    List<String> sources = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "A .pak; or a .utoc, which gets its .ucas and .pak beside it.")
    Path output = Path.of("");

    @Option(
            names = "--response",
            paramLabel = "FILE",
            description = "An UnrealPak response file that lists what to pack.")
    private @Nullable Path response;

    @Option(
            names = "--base",
            paramLabel = "SOURCE",
            description =
                    "The build, or its snapshot, that the output goes with. It gives the formats, and what a bare file cannot tell.")
    private @Nullable String base;

    @Option(
            names = "--codec",
            paramLabel = "NAME",
            description = "zlib, gzip, lz4, zstd or none; oodle keeps what is Oodle already. Default: zlib.")
    private @Nullable String codec;

    @Option(
            names = "--level",
            paramLabel = "N",
            description = "How hard to compress. Default: 9 for zlib and gzip, 3 for zstd, 1 for lz4.")
    private @Nullable Integer level;

    @Option(names = "--block-size", paramLabel = "SIZE", description = "A power of two. Default: 64K.")
    long blockSize = -1;

    @Option(
            names = "--mount-point",
            paramLabel = "PATH",
            description = "Where a loose folder's files go, such as ../../../Game/Content/. Default: ../../../")
    private @Nullable String mountPoint;

    @Option(names = "--encrypt", description = "Encrypt the data and the index, with the build's key or the one given.")
    boolean encrypt;

    @Option(names = "--partition-size", paramLabel = "SIZE", description = "The most that one .ucas may hold.")
    long partitionSize = -1;

    @Option(
            names = "--order",
            paramLabel = "FILE",
            description = "Lay files out as this fileopen log or order file meets them. Repeatable.")
    List<Path> orders = new ArrayList<>();

    @Option(
            names = "--root",
            paramLabel = "PACKAGE",
            description = "Keep only what this package, folder or glob reaches. Repeatable.")
    List<String> roots = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "GLOB",
            description = "Leave out the files and folders that match, such as '*.psd'. Repeatable.")
    List<String> excludes = new ArrayList<>();

    @Option(names = "--keep-names", description = KEEP_NAMES)
    boolean keepNames;

    @Mixin
    DecodeArguments decoding = new DecodeArguments();

    @Mixin
    ShippingArguments shipping = new ShippingArguments();

    @Mixin
    ThreadArguments threads = new ThreadArguments();

    @Mixin
    StoreArguments storing = new StoreArguments();

    @Override
    public int run(Terminal terminal) throws PakfsException {
        var options = new PackOptions(
                output,
                opening.engine,
                codec,
                level,
                blockSize,
                mountPoint,
                encrypt,
                partitionSize,
                orders,
                roots,
                excludes,
                decoding.mappings(),
                keepNames,
                shipping.options());
        options.check();
        if (sources.isEmpty() && response == null) {
            throw PakfsException.usage("pack", "it needs something to pack", "Name a SOURCE, or pass --response FILE");
        }
        try (var resources = new PackResources(opening, terminal)) {
            Tree tree = sources.isEmpty() ? null : resources.open(sources);
            Inventory model = base == null ? null : resources.inventory(base);
            ResponseFile listed = response == null ? null : ResponseFile.read(response, terminal::warn);
            if (response != null && listed != null) {
                resources.protect(response);
                resources.protect(listed::checkOutput);
            }
            orders.forEach(resources::protect);
            JobContext context = resources.context(threads, storing, true);
            PackResult written = resources.withOutputs(outputs -> PackJob.run(
                    tree,
                    listed,
                    model,
                    options,
                    graph -> decoding.decoder(graph, opening, terminal),
                    context,
                    outputs));
            if (json) {
                terminal.json(PackSummary.json(written), Map.of("notes", resources.notes()));
            } else {
                PackSummary.print(written, terminal);
            }
            resources.printNotes();
            return ExitCode.DONE;
        }
    }
}
