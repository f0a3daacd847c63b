package dev.pakfs.cli;

import com.google.gson.JsonObject;
import dev.pakfs.game.Build;
import dev.pakfs.game.Conflict;
import dev.pakfs.vfs.Names;
import dev.pakfs.vfs.PakfsException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "conflicts",
        header = "List the files that two patches or mods both provide, and who wins.",
        description = "Different bytes are a conflict; identical ones are harmless.",
        footer = {"  pakfs conflicts Game/Content/Paks", "  pakfs conflicts Paks NewMod_P.pak --check"})
final class ConflictsCommand extends Report {
    @Parameters(arity = "1..*", paramLabel = "SOURCE", description = BuildArguments.SOURCES)
    List<String> sources = new ArrayList<>();

    @Option(names = "--all", order = 1, description = "Also list plain overrides of the base.")
    boolean all;

    @Option(names = "--check", order = 2, description = "Exit with 1 if there is a conflict.")
    boolean check;

    @Mixin
    BuildArguments opening = new BuildArguments();

    @Override
    int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.open(sources, terminal)) {
            build.engineDifferences().forEach(terminal::warn);
            List<Conflict> found = Conflict.in(build.tree(), terminal::warn);
            List<Conflict> shown = found.stream()
                    .filter(conflict -> all || conflict.kind() != Conflict.Kind.OVERRIDE)
                    .sorted(Comparator.comparing(Conflict::kind))
                    .toList();
            long conflicts = count(found, Conflict.Kind.CONFLICT) + count(found, Conflict.Kind.CLASH);
            if (json) {
                terminal.jsonArray(shown.stream().map(ConflictsCommand::toJson));
            } else {
                for (Conflict conflict : shown) {
                    terminal.line(label(conflict.kind()) + ": " + conflict.path());
                    Wording.lines(conflict.claims()).forEach(line -> terminal.line("  " + line));
                }
                terminal.line(Sizes.count(conflicts, "conflict", "conflicts") + ", "
                        + count(found, Conflict.Kind.IDENTICAL) + " harmless, "
                        + Sizes.count(count(found, Conflict.Kind.OVERRIDE), "override", "overrides") + " of the base");
            }
            return check && conflicts > 0 ? ExitCode.NO : ExitCode.DONE;
        }
    }

    private static long count(List<Conflict> found, Conflict.Kind kind) {
        return found.stream().filter(conflict -> conflict.kind() == kind).count();
    }

    private static String label(Conflict.Kind kind) {
        return switch (kind) {
            case CONFLICT -> "conflict";
            case IDENTICAL -> "harmless (identical bytes)";
            case CLASH -> "clash within one container";
            case OVERRIDE -> "override";
        };
    }

    private static JsonObject toJson(Conflict conflict) {
        JsonObject row = Wording.json(conflict.path(), conflict.claims());
        row.addProperty("kind", Names.fold(conflict.kind().name()));
        return row;
    }
}
