package dev.pakfs.cli.packages;

import com.google.gson.JsonObject;
import dev.pakfs.asset.graph.Linker;
import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.graph.PackageNode;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.PackageHeader.Export;
import dev.pakfs.asset.header.PackageHeader.Import;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Lookup;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "inspect",
        header = "Show a package's files, imports and exports.",
        description = "Rows are numbered as the engine numbers them: imports from -1 down, exports from 1 up.",
        footer = {"  pakfs inspect /Game/Maps/Town Game/Content/Paks", "  pakfs inspect /Game/Maps/Town Paks --json"})
final class InspectCommand extends PackageCommand {
    @Option(names = "--names", order = 1, description = "Also print the name table.")
    boolean names;

    @Override
    int report(PackageGraph graph, Terminal terminal) throws PakfsException {
        PackageNode node = Lookup.presentPackage(graph, subject);
        var linker = new Linker(graph, node, terminal::warn);
        if (json) {
            terminal.json(toJson(graph, node, linker));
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

    private static JsonObject toJson(PackageGraph graph, PackageNode node, Linker linker) {
        PackageHeader header = linker.header();
        JsonObject result = EntryText.json(graph, node);
        result.addProperty("layout", header.layoutName());
        result.addProperty("flags", Integer.toUnsignedLong(header.flags()));
        result.add(
                "files",
                EntryText.array(
                        graph.files(node),
                        file -> EntryText.json(
                                graph.tree().path(file), graph.tree().entry(file))));
        result.add(
                "importedPackages", EntryText.array(graph.imports(node), imported -> EntryText.json(graph, imported)));
        result.add("names", EntryText.texts(header.names()));
        result.add(
                "imports",
                EntryText.array(
                        IntStream.range(0, header.imports().size()).boxed().toList(), i -> importRow(linker, i)));
        result.add(
                "exports",
                EntryText.array(
                        IntStream.range(0, header.exports().size()).boxed().toList(), i -> exportRow(linker, i)));
        return result;
    }

    private static JsonObject importRow(Linker linker, int index) {
        Import row = linker.header().imports().get(index);
        var json = new JsonObject();
        json.addProperty("packageIndex", -index - 1);
        json.addProperty("path", linker.path(row.target()));
        json.addProperty("class", row.classPath().isEmpty() ? null : row.classPath());
        return json;
    }

    private static JsonObject exportRow(Linker linker, int index) {
        Export row = linker.header().exports().get(index);
        var json = new JsonObject();
        json.addProperty("packageIndex", index + 1);
        json.addProperty("name", row.name());
        json.addProperty("path", linker.path(new ObjectRef(ObjectRef.Kind.EXPORT, index, 0)));
        addRef(json, "class", row.type(), linker);
        addRef(json, "outer", row.outer(), linker);
        addRef(json, "super", row.parent(), linker);
        addRef(json, "template", row.template(), linker);
        json.addProperty("size", row.size());
        json.addProperty("flags", Integer.toUnsignedLong(row.flags()));
        return json;
    }

    private static void addRef(JsonObject json, String field, ObjectRef ref, Linker linker) {
        OptionalInt index = linker.packageIndex(ref);
        json.addProperty(field, linker.path(ref));
        json.addProperty(field + "Index", index.isPresent() ? Integer.valueOf(index.getAsInt()) : null);
    }
}
