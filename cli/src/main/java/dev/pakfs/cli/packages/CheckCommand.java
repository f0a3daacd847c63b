package dev.pakfs.cli.packages;

import com.google.gson.annotations.SerializedName;
import dev.pakfs.asset.graph.ImportCheck;
import dev.pakfs.asset.graph.PackageFault;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.ModWarnings;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        header = "List the imports that nothing satisfies, and the packages that cannot load.",
        description =
                "Missing packages, imported objects that a package's winning version no longer exports, export sizes"
                        + " that do not agree with their file, and packages that were cooked for another engine.",
        footer = {
            "  pakfs check Game/Content/Paks",
            "  pakfs check Paks --json > known.json",
            "  pakfs check Paks NewMod_P.utoc --baseline known.json"
        })
final class CheckCommand extends BuildCommand {
    private static final int IMPORTERS_SHOWN = 3;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "The JSON of an earlier check. Only faults that it lacks count.")
    private @Nullable Path baseline;

    private record CheckJson(
            int packages, int unparsed, List<MissingJson> missing, List<FaultJson> faults, int newFaults) {}

    private record MissingJson(
            @SerializedName("package") String name,
            @Nullable String object,
            List<String> importers,
            @SerializedName("new") boolean isNew) {}

    private record FaultJson(
            @SerializedName("package") String name,
            String kind,
            String problem,
            @SerializedName("new") boolean isNew) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        CheckBaseline known = baseline == null ? CheckBaseline.NONE : CheckBaseline.read(baseline);
        try (Build build = opening.withoutReadAhead().open(sources, terminal)) {
            opening.checkUnlocked(build, terminal);
            ModWarnings.in(build.tree()).forEach(terminal::warn);
            ImportCheck.Result all = ImportCheck.run(build.packages(), opening.engineVersion());
            int unparsed = build.packages().unparsedCount();
            List<ImportCheck.Dangling> missing = all.dangling().stream()
                    .flatMap(each -> known.newPartOf(each).stream())
                    .toList();
            List<PackageFault> faults =
                    all.faults().stream().filter(known::isNew).toList();
            int newFaults = missing.size() + faults.size();
            if (json) {
                terminal.json(json(all, unparsed, known, newFaults));
            } else {
                missing.forEach(dangling -> terminal.line(line(dangling)));
                faults.forEach(
                        fault -> terminal.line("faulty package " + fault.packageName() + ": " + fault.problem()));
                terminal.line(Sizes.count(all.packages() - unparsed, "package") + " checked, "
                        + (unparsed == 0 ? "" : unparsed + " not parsed, ")
                        + all.dangling().size() + " missing"
                        + (all.faults().isEmpty() ? "" : ", " + all.faults().size() + " faulty")
                        + (baseline == null ? "" : "; " + newFaults + " new"));
            }
            // The check fails too if no package could be parsed.
            return newFaults == 0 && all.packages() > unparsed ? ExitCode.DONE : ExitCode.NO;
        }
    }

    /** Lists the known faults too, so that the JSON can be the next baseline. */
    private static CheckJson json(ImportCheck.Result all, int unparsed, CheckBaseline known, int newFaults) {
        return new CheckJson(
                all.packages(),
                unparsed,
                all.dangling().stream()
                        .map(each -> new MissingJson(
                                each.packageName(),
                                each.object(),
                                each.importers(),
                                known.newPartOf(each).isPresent()))
                        .toList(),
                all.faults().stream()
                        .map(each -> new FaultJson(
                                each.packageName(), Names.fold(each.kind().name()), each.problem(), known.isNew(each)))
                        .toList(),
                newFaults);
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
