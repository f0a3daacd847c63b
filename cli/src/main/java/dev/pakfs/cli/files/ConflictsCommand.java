package dev.pakfs.cli.files;

import com.google.gson.JsonObject;
import com.google.gson.annotations.SerializedName;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.DecodeArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.ClashText;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Json;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Conflict;
import dev.pakfs.game.source.Build;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.merge.ModMerge;
import dev.pakfs.patch.merge.Overlap;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "conflicts",
        header = "List the files that two patches or mods both provide, and who wins.",
        description = "Different bytes are a conflict; identical ones are harmless.",
        footer = {"  pakfs conflicts Game/Content/Paks", "  pakfs conflicts Paks NewMod_P.pak --check"})
final class ConflictsCommand extends BuildCommand {

    @Option(names = "--all", description = "Also list plain overrides of the base.")
    boolean all;

    @Option(names = "--check", description = "Exit with 1 if anything but an override or a harmless copy is found.")
    boolean check;

    @Option(names = "--deep", description = "Say whether conflicting mods change the same values, or can be merged.")
    boolean deep;

    @Mixin
    DecodeArguments decoding = new DecodeArguments();

    private record DeepJson(boolean mergeable, List<ClashText.ClashJson> clashes) {}

    private record ConflictJson(
            String kind,
            @SerializedName("package") @Nullable String name,
            List<String> pair) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.open(sources, terminal)) {
            build.engineDifferences().forEach(terminal::warn);
            List<Conflict> found = Conflict.in(build.packages(), terminal::warn);
            List<Conflict> shown = found.stream()
                    .filter(conflict -> all || conflict.kind() != Conflict.Kind.OVERRIDE)
                    .sorted(Comparator.comparing(Conflict::kind))
                    .toList();
            long conflicts = count(found, Conflict.Kind.CONFLICT) + count(found, Conflict.Kind.CLASH);
            long flagged = count(found, Conflict.Kind.SPLIT) + count(found, Conflict.Kind.IGNORED);
            Map<String, Overlap> overlaps = deep
                    ? ModMerge.overlapsIn(
                            build.tree(), graph -> decoding.decoder(graph, opening, terminal), terminal::warn)
                    : Map.of();
            if (json) {
                terminal.jsonArray(shown.stream().map(conflict -> toJson(conflict, overlapOf(conflict, overlaps))));
            } else {
                groups(shown, conflict -> String.join(" and ", conflict.pair()))
                        .forEach((pair, rows) -> printPair(pair, rows, overlaps, terminal));
                terminal.line(Sizes.count(conflicts, "conflict") + ", "
                        + (flagged == 0 ? "" : flagged + " split or ignored, ") + count(found, Conflict.Kind.IDENTICAL)
                        + " harmless, "
                        + Sizes.count(count(found, Conflict.Kind.OVERRIDE), "override") + " of the base");
            }
            return check && conflicts + flagged > 0 ? ExitCode.NO : ExitCode.DONE;
        }
    }

    private static @Nullable Overlap overlapOf(Conflict conflict, Map<String, Overlap> overlaps) {
        return conflict.kind() == Conflict.Kind.CONFLICT ? overlaps.get(BuildFile.packageKey(conflict.path())) : null;
    }

    private static void print(Overlap overlap, Terminal terminal) {
        if (overlap.clashes().isEmpty()) {
            terminal.line("    They change different values, so pakfs merge can keep them all.");
        } else {
            terminal.line("    They clash over:");
            ClashText.lines(overlap).forEach(line -> terminal.line("      " + line));
        }
    }

    private static void printPair(String pair, List<Conflict> rows, Map<String, Overlap> overlaps, Terminal terminal) {
        terminal.line(pair);
        groups(rows, conflict -> Objects.requireNonNullElse(conflict.packageName(), "other files"))
                .forEach((name, files) -> {
                    terminal.line("  " + name);
                    for (Conflict conflict : files) {
                        terminal.line("    " + label(conflict.kind()) + ": " + conflict.path());
                        EntryText.lines(conflict.claims()).forEach(line -> terminal.line("      " + line));
                    }
                    files.stream()
                            .map(conflict -> overlapOf(conflict, overlaps))
                            .filter(Objects::nonNull)
                            .distinct()
                            .forEach(overlap -> print(overlap, terminal));
                });
    }

    /** Groups keep the order of their first rows, so the most serious conflicts come first. */
    private static Map<String, List<Conflict>> groups(List<Conflict> rows, Function<Conflict, String> key) {
        return rows.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    private static long count(List<Conflict> found, Conflict.Kind kind) {
        return found.stream().filter(conflict -> conflict.kind() == kind).count();
    }

    private static String label(Conflict.Kind kind) {
        return switch (kind) {
            case CONFLICT, OVERRIDE -> Names.fold(kind.name());
            case IDENTICAL -> "harmless (identical bytes)";
            case SPLIT -> "split between layers";
            case IGNORED -> "ignored by an IoStore game, as it is in a pak";
            case CLASH -> "clash within one container";
        };
    }

    private static JsonObject toJson(Conflict conflict, @Nullable Overlap overlap) {
        var fields = new ConflictJson(Names.fold(conflict.kind().name()), conflict.packageName(), conflict.pair());
        JsonObject plain = Json.of(EntryText.json(conflict.path(), conflict.claims()), fields);
        return overlap == null
                ? plain
                : Json.of(plain, new DeepJson(overlap.clashes().isEmpty(), ClashText.json(overlap)));
    }
}
