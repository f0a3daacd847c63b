package dev.pakfs.cli.packages;

import com.google.gson.annotations.SerializedName;
import dev.pakfs.asset.graph.ImportCheck;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        name = "check",
        header = "List the imports that nothing in the build satisfies.",
        description = "Missing packages, and imported objects that a package's winning version no longer exports.",
        footer = {"  pakfs check Game/Content/Paks", "  pakfs check Paks NewMod_P.utoc --json"})
final class CheckCommand extends BuildCommand {
    private static final int IMPORTERS_SHOWN = 3;

    private record CheckJson(int packages, int unparsed, List<MissingJson> missing) {}

    private record MissingJson(
            @SerializedName("package") String name,
            @Nullable String object,
            List<String> importers) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.withoutReadAhead().open(sources, terminal)) {
            opening.checkUnlocked(build, terminal);
            ImportCheck.Result result = ImportCheck.run(build.packages());
            int unparsed = build.packages().unparsedCount();
            if (json) {
                List<MissingJson> missing = result.dangling().stream()
                        .map(each -> new MissingJson(each.packageName(), each.object(), each.importers()))
                        .toList();
                terminal.json(new CheckJson(result.packages(), unparsed, missing));
            } else {
                result.dangling().forEach(dangling -> terminal.line(line(dangling)));
                terminal.line(Sizes.count(result.packages() - unparsed, "package") + " checked, "
                        + (unparsed == 0 ? "" : unparsed + " not parsed, ")
                        + result.dangling().size() + " missing");
            }
            // The check fails too if no package could be parsed.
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
}
