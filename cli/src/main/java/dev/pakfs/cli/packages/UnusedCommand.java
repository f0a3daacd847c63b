package dev.pakfs.cli.packages;

import com.google.gson.JsonObject;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.UnusedPackages;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "unused",
        header = "List the packages that the roots or a recorded run do not reach, one a line.",
        description = "Soft references are followed only where a container records them, which few do.",
        footer = {
            "  pakfs unused Paks --root /Game/Maps/Town --root /Game/Maps/Menu",
            "  pakfs unused Paks --log open.log --json"
        })
final class UnusedCommand extends BuildCommand {

    @Mixin
    RootArguments starts = new RootArguments();

    @Override
    public int run(Terminal terminal) throws PakfsException {
        starts.checkGiven("unused");
        try (Build build = opening.open(sources, terminal)) {
            PackageGraph graph = build.packages();
            UnusedPackages unused = UnusedPackages.of(graph, starts.packages(graph, terminal));
            long size =
                    unused.packages().parallelStream().mapToLong(graph::size).sum();
            if (json) {
                var result = new JsonObject();
                result.add("packages", EntryText.array(unused.packages(), node -> EntryText.json(graph, node)));
                result.addProperty("size", size);
                result.addProperty("totalPackages", unused.total());
                result.add("withoutSoftReferences", EntryText.texts(unused.layersWithoutSoftReferences()));
                terminal.json(result);
            } else {
                unused.packages().forEach(node -> terminal.line(graph.name(node)));
                terminal.note(unused.packages().size() + " of " + Sizes.count(unused.total(), "package", "packages")
                        + " not reached, " + Sizes.format(size) + ".");
            }
            List<String> blind = unused.layersWithoutSoftReferences();
            if (!blind.isEmpty()) {
                terminal.note(
                        "soft references are not recorded in " + blind.get(0)
                                + (blind.size() > 1 ? " and " + (blind.size() - 1) + " more" : "")
                                + ", so the list also has what the game loads through them, such as streamed levels. Do not delete by it alone.");
            }
        }
        return ExitCode.DONE;
    }
}
