package dev.pakfs.cli.packages;

import com.google.gson.JsonObject;
import com.google.gson.annotations.SerializedName;
import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.PackageHeader.Export;
import dev.pakfs.asset.header.PackageHeader.Import;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Json;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Tree;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "inspect",
        header = "Show a package's files, imports and exports.",
        description = "Rows are numbered as the engine numbers them: imports from -1 down, exports from 1 up.",
        footer = {"  pakfs inspect /Game/Maps/Town Game/Content/Paks", "  pakfs inspect /Game/Maps/Town Paks --json"})
final class InspectCommand extends PackageCommand {
    @Option(names = "--names", description = "Also print the name table.")
    boolean names;

    private record ImportJson(
            int packageIndex,
            @Nullable String path,
            @SerializedName("class") @Nullable String type) {}

    private record ExportJson(
            int packageIndex, String name, @Nullable String path, long size, long flags) {}

    private record HeaderJson(String layout, long flags, List<JsonObject> files, List<PackageJson> importedPackages) {}

    private record TablesJson(List<String> names, List<ImportJson> imports, List<JsonObject> exports) {}

    @Override
    int report(PackageGraph graph, Terminal terminal) throws PakfsException {
        PackageNode node = Lookup.presentPackage(graph, subject);
        var linker = new Linker(graph, node, terminal::warn);
        if (json) {
            printJson(graph, node, linker, terminal);
        } else {
            print(graph, node, linker, terminal);
        }
        return ExitCode.DONE;
    }

    private void print(PackageGraph graph, PackageNode node, Linker linker, Terminal terminal) {
        PackageHeader header = linker.header();
        terminal.line(graph.name(node) + "  id " + node.hex() + ", " + header.layoutName());
        terminal.line("files");
        for (int file : graph.files(node)) {
            Entry entry = graph.tree().entry(file);
            terminal.line("  " + graph.tree().path(file) + "  " + Sizes.format(entry.size()) + " in "
                    + entry.layer().name());
        }
        terminal.line("imported packages");
        graph.imports(node)
                .forEach(imported ->
                        terminal.line("  " + graph.name(imported) + (graph.isPresent(imported) ? "" : "  (missing)")));
        terminal.line("imports");
        for (int i = 0; i < header.imports().size(); i++) {
            Import row = header.imports().get(i);
            String path = Objects.requireNonNullElse(linker.path(row.target()), "(null)");
            terminal.line(numbered(-i - 1, path + (row.classPath().isEmpty() ? "" : "  " + row.classPath())));
        }
        terminal.line("exports");
        for (int i = 0; i < header.exports().size(); i++) {
            Export row = header.exports().get(i);
            String path = linker.path(new ObjectRef(ObjectRef.Kind.EXPORT, i, 0));
            terminal.line(numbered(i + 1, path + "  " + linker.path(row.type()) + "  " + Sizes.format(row.size())));
        }
        if (names) {
            terminal.line("names");
            IntStream.range(0, header.names().size())
                    .forEach(i -> terminal.line(numbered(i, header.names().get(i))));
        }
    }

    private static String numbered(int number, String text) {
        return String.format(Locale.ROOT, "%6d  %s", number, text);
    }

    private static void printJson(PackageGraph graph, PackageNode node, Linker linker, Terminal terminal) {
        PackageHeader header = linker.header();
        Tree tree = graph.tree();
        List<JsonObject> files = graph.files(node).stream()
                .map(file -> EntryText.json(tree.path(file), tree.entry(file)))
                .toList();
        long flags = Integer.toUnsignedLong(header.flags());
        terminal.json(
                PackageJson.of(graph, node),
                new HeaderJson(header.layoutName(), flags, files, PackageJson.of(graph, graph.imports(node))),
                new TablesJson(
                        header.names(),
                        rows(header.imports().size(), i -> importRow(linker, i)),
                        rows(header.exports().size(), i -> exportRow(linker, i))));
    }

    private static <T> List<T> rows(int count, IntFunction<T> row) {
        return IntStream.range(0, count).mapToObj(row).toList();
    }

    private static ImportJson importRow(Linker linker, int index) {
        Import row = linker.header().imports().get(index);
        return new ImportJson(
                -index - 1, linker.path(row.target()), row.classPath().isEmpty() ? null : row.classPath());
    }

    private static JsonObject exportRow(Linker linker, int index) {
        Export row = linker.header().exports().get(index);
        String path = linker.path(new ObjectRef(ObjectRef.Kind.EXPORT, index, 0));
        JsonObject json =
                Json.of(new ExportJson(index + 1, row.name(), path, row.size(), Integer.toUnsignedLong(row.flags())));
        addRef(json, "class", row.type(), linker);
        addRef(json, "outer", row.outer(), linker);
        addRef(json, "super", row.parent(), linker);
        addRef(json, "template", row.template(), linker);
        return json;
    }

    private static void addRef(JsonObject json, String field, ObjectRef ref, Linker linker) {
        OptionalInt index = linker.packageIndex(ref);
        json.addProperty(field, linker.path(ref));
        json.addProperty(field + "Index", index.isPresent() ? Integer.valueOf(index.getAsInt()) : null);
    }
}
