package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.UnusedPackages;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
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
    RootArguments roots = new RootArguments();

    private record UnusedJson(
            List<PackageJson> packages, long size, int totalPackages, List<String> withoutSoftReferences) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        roots.checkGiven("unused");
        try (Build build = opening.open(sources, terminal)) {
            PackageGraph graph = build.packages();
            UnusedPackages unused = UnusedPackages.of(graph, roots.packages(graph, terminal));
            long size =
                    unused.packages().parallelStream().mapToLong(graph::size).sum();
            List<String> hardOnly = unused.layersWithoutSoftReferences();
            if (json) {
                terminal.json(new UnusedJson(PackageJson.of(graph, unused.packages()), size, unused.total(), hardOnly));
            } else {
                unused.packages().forEach(node -> terminal.line(graph.name(node)));
                terminal.note(unused.packages().size() + " of " + Sizes.count(unused.total(), "package")
                        + " not reached, " + Sizes.format(size) + ".");
            }

            if (!hardOnly.isEmpty()) {
                terminal.note(
                        "soft references are not recorded in " + hardOnly.get(0)
                                + (hardOnly.size() > 1 ? " and " + (hardOnly.size() - 1) + " more" : "")
                                + ", so the list also has what the game loads through them, such as streamed levels. Do not delete by it alone.");
            }
        }
        return ExitCode.DONE;
    }
}
