package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.LoadChain;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.reference.SoftReferences;
import dev.pakfs.cli.options.DecodeArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.game.query.Roots;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "why",
        header = "Show the shortest chain of imports or soft references that brings a package in.",
        description = "From a log the chain is an inference: a log has an order, but no causes.",
        footer = {
            "  pakfs why /Game/Textures/Rock Paks --root /Game/Maps/Town",
            "  pakfs why /Game/Textures/Rock Paks --log open.log"
        })
final class WhyCommand extends PackageCommand {
    @Mixin
    RootArguments roots = new RootArguments();

    @Mixin
    DecodeArguments decoding = new DecodeArguments();

    private record WhyJson(
            String name,
            boolean inferred,
            boolean imported,
            List<String> chain,
            List<String> soft,
            List<String> probable) {}

    @Override
    int report(PackageGraph graph, Terminal terminal) throws PakfsException {
        PackageNode target = Lookup.knownPackage(graph, subject);
        boolean inferred = !roots.logs.isEmpty();
        SoftReferences references = decoding.softReferences(graph, opening, terminal);
        Roots from = roots.find("why", references, terminal);
        List<LoadChain.Step> chain = (inferred
                        ? LoadChain.fromLog(graph, target, from.packages(), references::of)
                        : LoadChain.fromRoots(graph, target, from.packages(), references::of))
                .steps();
        List<PackageNode> probable = IntStream.range(1, chain.size())
                .filter(i -> references.isProbable(
                        chain.get(i - 1).node(), chain.get(i).node()))
                .mapToObj(i -> chain.get(i).node())
                .toList();
        // From a log, a soft reference is given only where nothing imported the package.
        boolean imported = chain.size() > 1 && !(inferred && chain.get(1).soft());
        if (roots.areDefaults()) {
            terminal.note(RootArguments.describe(from, graph));
        }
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
            terminal.json(new WhyJson(
                    graph.name(target),
                    inferred,
                    imported,
                    names,
                    soft,
                    probable.stream().map(graph::name).toList()));
        } else {
            chain.forEach(step -> terminal.line(graph.name(step.node())
                    + (step.soft() ? DepsCommand.softLabel(probable.contains(step.node())) : "")));
            if (inferred || chain.isEmpty()) {
                terminal.note(remark(graph.name(target), chain.size(), inferred, imported));
            }
        }
        return chain.isEmpty() ? ExitCode.NO : ExitCode.DONE;
    }

    private static String remark(String name, int length, boolean inferred, boolean imported) {
        if (length == 0) {
            return inferred
                    ? "the log does not have " + name + ", and nothing in it imports that."
                    : "no chain of imports or soft references leads from the roots to " + name + ".";
        } else if (length > 1 && !imported) {
            return "nothing in the log imported it, so the inference is that it was loaded through this soft reference.";
        }
        return length == 1
                ? "nothing in the log imported it, so the inference is that the game asked for it, by name or through a soft reference."
                : "this is an inference: the chain starts at the first package in the log that brings it in.";
    }
}
