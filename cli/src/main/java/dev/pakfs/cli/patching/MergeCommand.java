package dev.pakfs.cli.patching;

import com.google.gson.annotations.SerializedName;
import dev.pakfs.cli.options.DecodeArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.OpeningCommand;
import dev.pakfs.cli.print.ClashText;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.patch.Patch;
import dev.pakfs.patch.PatchOptions;
import dev.pakfs.patch.convert.EditedFiles;
import dev.pakfs.patch.convert.PackageConversion;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.merge.Mod;
import dev.pakfs.patch.merge.ModMerge;
import dev.pakfs.patch.merge.Overlap;
import dev.pakfs.patch.pack.PackResult;
import dev.pakfs.patch.pack.ShippingOptions;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Layer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "merge",
        header = "Write one mod that has the changes of several.",
        description =
                "Mods of one package or .locres are merged row by row and property by property. If they change the same"
                        + " value, each clash is named and nothing is written.",
        footer = {
            "  pakfs merge Paks MoreAmmo_P.utoc FasterGuns_P.utoc --mappings Game.usmap -o Both",
            "  pakfs merge Paks Paks/~mods --higher-wins -o All"
        })
final class MergeCommand extends OpeningCommand {
    @Parameters(
            index = "0",
            paramLabel = "BASE",
            description = "The game that the mods were made for. They may be installed in it.")
    String base = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "MOD",
            description = "A container, a folder of them, or a folder of edited files.")
    List<String> mods = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "Where the merged mod goes.")
    Path folder = Path.of("");

    @Option(
            names = "--higher-wins",
            description = "Where mods clash, take the value of the one that the game would load.")
    boolean higherWins;

    @Mixin
    DecodeArguments decoding = new DecodeArguments();

    @Mixin
    ThreadArguments threads = new ThreadArguments();

    @Mixin
    StoreArguments storing = new StoreArguments();

    private record OverlapJson(
            String path,
            @SerializedName("package") @Nullable String name,
            List<String> mods,
            List<ClashText.ClashJson> clashes) {}

    private record MergeJson(List<String> mods, List<OverlapJson> overlaps) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (var resources = new PackResources(opening, terminal)) {
            Inventory given = Inventory.of(base, resources.open(List.of(base)));
            List<Layer> layers = resources.open(mods).layers();
            JobContext context = resources.context(threads, storing, true);
            Inventory game = ModMerge.without(given, layers, context.notes());
            EditedFiles.Decoders decoders = graph -> decoding.decoder(graph, opening, terminal);
            List<Mod> all = Mod.among(layers, game, decoders, context);
            var merge = new ModMerge(game, all, decoders, context.notes());
            long clashes = merge.overlaps().stream()
                    .mapToLong(overlap -> overlap.clashes().size())
                    .sum();
            boolean refused = clashes > 0 && !higherWins;
            PackResult written = refused ? null : write(game, merge, context, resources);
            if (json) {
                List<OverlapJson> overlaps = merge.overlaps().stream()
                        .map(overlap -> new OverlapJson(
                                overlap.path(), overlap.packageName(), overlap.mods(), ClashText.json(overlap)))
                        .toList();
                terminal.json(
                        PackSummary.json(written == null ? PackResult.NOTHING : written),
                        new MergeJson(all.stream().map(Mod::name).toList(), overlaps));
            } else {
                merge.overlaps().forEach(overlap -> print(overlap, terminal));
                if (written != null) {
                    PackSummary.print(written, terminal);
                    terminal.line(
                            "Install it in place of the " + Sizes.count(all.size(), "mod") + " that it was made from.");
                } else if (!refused) {
                    terminal.line("The mods change nothing in the base, so there is no mod to write.");
                }
            }
            resources.printNotes();
            if (refused) {
                throw new PakfsException(
                        PakfsException.Kind.NOT_FOUND,
                        folder,
                        "nothing was written, because the mods have " + Sizes.count(clashes, "clash", "clashes"),
                        "To take the higher mod's value in each, add --higher-wins");
            }
            return ExitCode.DONE;
        }
    }

    private @Nullable PackResult write(Inventory game, ModMerge merge, JobContext context, PackResources resources)
            throws PakfsException {
        EditedFiles edited = merge.merged();
        Inventory after = PackageConversion.forPatch(game, edited.over(merge.stacked()), true, false, context);
        var comparison = new Comparison(game, after, true, context);
        return resources
                .withOutputs(outputs -> Patch.write(
                        comparison,
                        edited,
                        new PatchOptions(true, ShippingOptions.NONE, opening.engine),
                        folder,
                        outputs))
                .written();
    }

    private void print(Overlap overlap, Terminal terminal) {
        String name = Objects.requireNonNullElse(overlap.packageName(), overlap.path());
        if (overlap.clashes().isEmpty()) {
            terminal.line(name + ": " + String.join(" and ", overlap.mods()) + " change different values");
        } else {
            terminal.line(name + ": " + Sizes.count(overlap.clashes().size(), "clash", "clashes")
                    + (higherWins ? ", won by the mod named last" : ""));
            ClashText.lines(overlap).forEach(line -> terminal.line("  " + line));
        }
    }
}
