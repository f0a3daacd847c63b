package dev.pakfs.cli.packages;

import com.google.gson.JsonObject;
import dev.pakfs.asset.graph.LoadChain;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import java.util.Optional;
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
    RootArguments starts = new RootArguments();

    @Override
    void checkUsage() throws PakfsException {
        starts.checkGiven("why");
    }

    @Override
    int report(PackageGraph graph, Terminal terminal) throws PakfsException {
        PackageNode target = Lookup.knownPackage(graph, subject);
        boolean inferred = !starts.logs.isEmpty();
        List<PackageNode> from = starts.packages(graph, terminal);
        List<LoadChain.Step> chain =
                (inferred ? LoadChain.fromLog(graph, target, from) : LoadChain.fromRoots(graph, target, from)).steps();
        if (chain.isEmpty()) {
            Lookup.presentPackage(graph, subject);
        }
        if (json) {
            var result = new JsonObject();
            result.addProperty("name", graph.name(target));
            result.addProperty("inferred", inferred);
            result.addProperty("imported", chain.size() > 1);
            result.add(
                    "chain",
                    EntryText.texts(
                            chain.stream().map(step -> graph.name(step.node())).toList()));
            result.add(
                    "soft",
                    EntryText.texts(chain.stream()
                            .filter(LoadChain.Step::soft)
                            .map(step -> graph.name(step.node()))
                            .toList()));
            terminal.json(result);
        } else {
            chain.forEach(step -> terminal.line(graph.name(step.node()) + (step.soft() ? "  (soft reference)" : "")));
            remark(graph.name(target), chain.size(), inferred).ifPresent(terminal::note);
        }
        return chain.isEmpty() ? ExitCode.NO : ExitCode.DONE;
    }

    private static Optional<String> remark(String name, int length, boolean inferred) {
        if (length == 0) {
            return Optional.of(
                    inferred
                            ? "the log does not have " + name + ", and nothing in it imports that."
                            : "no chain of imports leads from the roots to " + name + ".");
        } else if (!inferred) {
            return Optional.empty();
        }
        return Optional.of(
                length == 1
                        ? "nothing in the log imported it, so the inference is that the game asked for it, by name or through a soft reference."
                        : "this is an inference: the chain starts at the first package in the log that brings it in.");
    }
}
