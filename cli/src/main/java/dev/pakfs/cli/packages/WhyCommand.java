package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.LoadChain;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "why",
        header = "Show the shortest chain of imports that brings a package in.",
        description = "From a log the chain is an inference: a log has an order, but no causes.",
        footer = {
            "  pakfs why /Game/Textures/Rock Paks --root /Game/Maps/Town",
            "  pakfs why /Game/Textures/Rock Paks --log open.log"
        })
final class WhyCommand extends PackageCommand {
    @Mixin
    RootArguments roots = new RootArguments();

    private record WhyJson(String name, boolean inferred, boolean imported, List<String> chain, List<String> soft) {}

    @Override
    void checkUsage() throws PakfsException {
        roots.checkGiven("why");
    }

    @Override
    int report(PackageGraph graph, Terminal terminal) throws PakfsException {
        PackageNode target = Lookup.knownPackage(graph, subject);
        boolean inferred = !roots.logs.isEmpty();
        List<PackageNode> from = roots.packages(graph, terminal);
        List<LoadChain.Step> chain =
                (inferred ? LoadChain.fromLog(graph, target, from) : LoadChain.fromRoots(graph, target, from)).steps();
        if (chain.isEmpty()) {
            Lookup.presentPackage(graph, subject);
        }
        if (json) {
            List<String> names =
                    chain.stream().map(step -> graph.name(step.node())).toList();
            List<String> soft = chain.stream()
                    .filter(LoadChain.Step::soft)
                    .map(step -> graph.name(step.node()))
                    .toList();
            terminal.json(new WhyJson(graph.name(target), inferred, chain.size() > 1, names, soft));
        } else {
            chain.forEach(step -> terminal.line(graph.name(step.node()) + (step.soft() ? "  (soft reference)" : "")));
            if (inferred || chain.isEmpty()) {
                terminal.note(remark(graph.name(target), chain.size(), inferred));
            }
        }
        return chain.isEmpty() ? ExitCode.NO : ExitCode.DONE;
    }

    private static String remark(String name, int length, boolean inferred) {
        if (length == 0) {
            return inferred
                    ? "the log does not have " + name + ", and nothing in it imports that."
                    : "no chain of imports leads from the roots to " + name + ".";
        }
        return length == 1
                ? "nothing in the log imported it, so the inference is that the game asked for it, by name or through a soft reference."
                : "this is an inference: the chain starts at the first package in the log that brings it in.";
    }
}
