package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.UnusedPackages;
import dev.pakfs.asset.reference.SoftReferences;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.DecodeArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Roots;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "unused",
        header = "List the packages that the roots or a recorded run do not reach, one a line.",
        description =
                "It follows imports and soft references. With no --root or --log it starts where the cooker does: at"
                        + " the default maps, the folders that are always cooked and the primary assets.",
        footer = {
            "  pakfs unused Paks",
            "  pakfs unused Paks --root /Game/Maps --root '/Game/UI/**/W_*'",
            "  pakfs unused Paks --log open.log --json"
        })
final class UnusedCommand extends BuildCommand {
    @Mixin
    RootArguments roots = new RootArguments();

    @Mixin
    DecodeArguments decoding = new DecodeArguments();

    private record UnusedJson(
            List<PackageJson> packages,
            long size,
            int totalPackages,
            List<String> withoutSoftReferences,
            List<RootJson> roots,
            Map<String, Long> evidence,
            int unread) {}

    private record RootJson(String name, String reason) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.open(sources, terminal)) {
            PackageGraph graph = build.packages();
            SoftReferences soft = decoding.softReferences(graph, opening, terminal);
            Roots from = roots.find("unused", soft, terminal);
            UnusedPackages unused = UnusedPackages.of(graph, from.packages(), soft::of);
            long size = unused.packages().stream().mapToLong(graph::size).sum();
            if (json) {
                List<RootJson> listed = new ArrayList<>();
                from.reasons().forEach((node, reason) -> listed.add(new RootJson(graph.name(node), reason.key())));
                Map<String, Long> evidence = new LinkedHashMap<>();
                soft.counts().forEach((kind, count) -> evidence.put(kind.key(), count));
                terminal.json(new UnusedJson(
                        PackageJson.of(graph, unused.packages()),
                        size,
                        unused.total(),
                        unused.layersWithoutSoftReferences(),
                        listed,
                        evidence,
                        soft.unread().size()));
            } else {
                unused.packages().forEach(node -> terminal.line(graph.name(node)));
                terminal.note(unused.packages().size() + " of " + Sizes.count(unused.total(), "package")
                        + " not reached, " + Sizes.format(size) + ".");
                terminal.note(RootArguments.describe(from, graph));
                terminal.note(
                        soft.describe()
                                + " A package that only the game's code names is listed too, so do not delete by this list alone.");
            }
            soft.describeUnread().ifPresent(terminal::note);
        }
        return ExitCode.DONE;
    }
}
