package dev.pakfs.cli.packages;

import com.google.gson.JsonObject;
import dev.pakfs.asset.graph.ImportCheck;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "check",
        header = "List the imports that nothing in the build satisfies.",
        description = "Missing packages, and imported objects that a package's winning version no longer exports.",
        footer = {"  pakfs check Game/Content/Paks", "  pakfs check Paks NewMod_P.utoc --json"})
final class CheckCommand extends BuildCommand {
    private static final int IMPORTERS_SHOWN = 3;

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.withoutReadAhead().open(sources, terminal)) {
            opening.checkUnlocked(build, terminal);
            ImportCheck.Result result = ImportCheck.run(build.packages());
            int unparsed = build.packages().unparsedCount();
            if (json) {
                var summary = new JsonObject();
                summary.addProperty("packages", result.packages());
                summary.addProperty("unparsed", unparsed);
                summary.add("missing", EntryText.array(result.dangling(), CheckCommand::toJson));
                terminal.json(summary);
            } else {
                result.dangling().forEach(dangling -> terminal.line(line(dangling)));
                terminal.line(Sizes.count(result.packages() - unparsed, "package", "packages") + " checked, "
                        + (unparsed == 0 ? "" : unparsed + " not parsed, ")
                        + result.dangling().size() + " missing");
            }
            // To have looked at nothing is no pass.
            return result.dangling().isEmpty() && result.packages() > unparsed ? ExitCode.DONE : ExitCode.NO;
        }
    }

    private static String line(ImportCheck.Dangling dangling) {
        List<String> importers = dangling.importers();
        return (dangling.object() == null
                        ? "missing package " + dangling.packageName()
                        : "missing export " + dangling.object())
                + ", imported by "
                + String.join(", ", importers.subList(0, Math.min(IMPORTERS_SHOWN, importers.size())))
                + (importers.size() > IMPORTERS_SHOWN ? " and " + (importers.size() - IMPORTERS_SHOWN) + " more" : "");
    }

    private static JsonObject toJson(ImportCheck.Dangling dangling) {
        var row = new JsonObject();
        row.addProperty("package", dangling.packageName());
        row.addProperty("object", dangling.object());
        row.add("importers", EntryText.texts(dangling.importers()));
        return row;
    }
}
