package dev.pakfs.cli.files;

import com.google.gson.JsonObject;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.ViewArguments;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Json;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.content.ContentView;
import dev.pakfs.game.content.ViewSettings;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.tree.View;
import dev.pakfs.vfs.tree.ViewNode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "ls",
        header = "List the merged files, one path a line, sorted.",
        description = "A glob after the sources counts as an --include.",
        footer = {
            "  pakfs ls Game/Content/Paks",
            "  pakfs ls -l Mod_P.pak",
            "  pakfs ls Paks '*.ini'",
            "  pakfs ls Paks --view decoded --class Texture2D"
        })
final class LsCommand extends BuildCommand {
    @Option(
            names = {"-l", "--long"},
            description = "Put the size, stored size, codec and container before each path.")
    boolean details;

    @Mixin
    FilterArguments filter = new FilterArguments();

    @Mixin
    ViewArguments viewing = new ViewArguments();

    /** The size is that of the generated file, and null if that cannot be made. */
    private record GeneratedJson(String path, @Nullable Long size, String madeFrom) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        ViewSettings settings = viewing.settings(opening);
        List<String> named = filter.withoutGlobs(sources);
        try (Build build = opening.lookingFor(filter.patterns).open(named, terminal)) {
            build.missingKeys().forEach(missing -> terminal.warn(missing.getMessage()));
            ContentView view = settings.open(build);
            int[] files = filter.isEmpty() ? view.sortedFiles(View.ROOT) : filter.select(build, view);
            List<PakfsException> failures = json || details ? generateSizes(view, files) : List.of();
            if (json) {
                terminal.jsonArray(Arrays.stream(files).mapToObj(file -> json(build.tree(), view, file)));
            } else if (details) {
                int width = build.tree().layers().stream()
                        .mapToInt(layer -> layer.name().length())
                        .max()
                        .orElse(1);
                for (int file : files) {
                    terminal.line(columns(build.tree(), view, file, width) + view.path(file));
                }
            } else {
                for (int file : files) {
                    terminal.line(view.path(file));
                }
            }
            failures.forEach(terminal::error);
            return ExitCode.of(failures);
        }
    }

    /** A generated file knows its size only once it has been made. */
    private static List<PakfsException> generateSizes(View view, int[] files) {
        int[] generated = Arrays.stream(files)
                .filter(file -> !view.node(file).isSizeKnown())
                .toArray();
        Map<Integer, PakfsException> failures = new ConcurrentSkipListMap<>();
        TaskPool.forEach(generated.length, TaskPool.CORES, index -> {
            try {
                view.node(generated[index]).size();
            } catch (PakfsException e) {
                failures.put(index, e.reading(view.path(generated[index])));
            }
        });
        return List.copyOf(failures.values());
    }

    private static @Nullable Long size(ViewNode node) {
        try {
            return node.isSizeKnown() ? node.size() : null;
        } catch (PakfsException e) {
            throw new IllegalStateException("a size that is known cannot fail", e);
        }
    }

    private static JsonObject json(Tree tree, ContentView view, int file) {
        int stored = view.storedFile(file);
        JsonObject row = EntryText.json(view.path(file), tree.entry(stored));
        ViewNode node = view.node(file);
        return node.entry().isPresent()
                ? row
                : Json.of(row, new GeneratedJson(view.path(file), size(node), tree.path(stored)));
    }

    private static String columns(Tree tree, ContentView view, int file, int nameWidth) {
        Entry entry = tree.entry(view.storedFile(file));
        return String.format(
                Locale.ROOT,
                "%11s %11d  %-5s  %-" + nameWidth + "s  ",
                Objects.toString(size(view.node(file)), "?"),
                entry.storedSize(),
                EntryText.codec(entry.codec()),
                entry.layer().name());
    }
}
