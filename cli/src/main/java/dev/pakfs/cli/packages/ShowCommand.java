package dev.pakfs.cli.packages;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.object.DataFile;
import dev.pakfs.asset.object.DecodedExport;
import dev.pakfs.asset.object.DecodedPackage;
import dev.pakfs.cli.options.DecodeArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "show",
        header = "Print the values inside a package, as JSON.",
        description =
                "It is the file that the decoded view has. A .locres, a .locmeta and the asset registry show too.",
        footer = {
            "  pakfs show /Game/Data/DT_Weapons Paks --mappings Game.usmap",
            "  pakfs show DT_Weapons Paks --flat | grep Damage"
        })
final class ShowCommand extends PackageCommand {
    @Option(names = "--flat", description = "One value a line: export, object, property and value, separated by tabs.")
    boolean flat;

    @Mixin
    DecodeArguments decoding = new DecodeArguments();

    @Override
    void checkUsage() throws PakfsException {
        if (flat && json) {
            throw PakfsException.usage("--flat", "it prints no JSON", "Leave out either --flat or --json");
        }
    }

    @Override
    int report(PackageGraph graph, Terminal terminal) throws PakfsException {
        // The decoded view's name for the file will do too.
        String stored = subject.replaceFirst("(?i)(\\.(uasset|umap|locres|locmeta|bin))\\.json$", "$1");
        int file = graph.tree().find(stored);
        Optional<DataFile> data = DataFile.of(stored);
        if (data.isPresent() && file != Tree.ABSENT && graph.tree().isFile(file)) {
            showDataFile(data.get(), graph.tree().entry(file), terminal);
            return ExitCode.DONE;
        }
        DecodedPackage decoded =
                decoding.decoder(graph, opening, terminal).decode(Lookup.presentPackage(graph, stored));
        if (flat) {
            // Terminal.line would replace the tabs too.
            decoded.flatLines(line -> terminal.text(line.replaceAll("[\\x00-\\x08\\x0B-\\x1F]", "?") + "\n"));
            warnOfGaps(decoded, terminal);
        } else {
            byte[] bytes = decoded.json();
            terminal.write(bytes, bytes.length);
        }
        return ExitCode.DONE;
    }

    /** The JSON has these in it, but the lines have no place for them. */
    private static void warnOfGaps(DecodedPackage decoded, Terminal terminal) {
        decoded.warnings().forEach(line -> terminal.warn(decoded.name() + ": " + line));
        for (DecodedExport export : decoded.exports()) {
            if (export.error() != null) {
                terminal.warn(decoded.name() + ": " + export.name() + " is not decoded: " + export.error());
            }
        }
    }

    private void showDataFile(DataFile kind, Entry entry, Terminal terminal) throws PakfsException {
        if (flat) {
            throw PakfsException.usage("--flat", entry.path() + " is no package, and has no exports", "Leave it out");
        }
        try (Content content = entry.open()) {
            byte[] bytes = kind.json(DataFile.bytesOf(content, entry.path()), entry.path());
            terminal.write(bytes, bytes.length);
        }
    }
}
