package dev.pakfs.cli.files;

import com.google.gson.JsonObject;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Json;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.LayerSummary;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        name = "info",
        header = "Describe each layer, the highest first.",
        description = "Its priority and the reason for it, its version, codecs, key and counts.",
        footer = {"  pakfs info Game/Content/Paks", "  pakfs info pakchunk0-Windows.utoc --json"})
final class InfoCommand extends BuildCommand {

    private record InfoJson(String name, long priority, String reason) {}

    private record FormatJson(String format, String version, List<String> codecs, String cipher, String keyGuid) {}

    private record StoreJson(
            int headerVersion,
            int packages,
            int optionalPackages,
            int localizedPackages,
            int redirects,
            boolean softReferences) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.openReadable(sources, terminal)) {
            List<LayerSummary> layers = LayerSummary.of(build);
            if (json) {
                terminal.jsonArray(layers.stream().map(InfoCommand::toJson));
            } else {
                layers.forEach(layer -> print(layer, terminal));
            }
            terminal.flush();
            build.engineDifferences().forEach(terminal::warn);
            build.missingKeys().forEach(missing -> terminal.warn(missing.getMessage()));
            opening.checkComplete(build, terminal);
        }
        return ExitCode.DONE;
    }

    private static void print(LayerSummary layer, Terminal terminal) {
        terminal.line(layer.name());
        terminal.line("  " + EntryText.priority(layer.priority().value()).replaceFirst(" ", "     ") + " ("
                + layer.priority().reason() + ")");
        Container.Header header = layer.header();
        if (header != null && !header.version().isEmpty()) {
            List<String> codecs = header.codecs().stream().map(EntryText::codec).toList();
            terminal.line("  format       " + header.format() + " version " + header.version());
            terminal.line("  codecs       " + (codecs.isEmpty() ? "none" : String.join(", ", codecs)));
            terminal.line("  encryption   " + header.cipher()
                    + (header.cipher() == CipherMode.NONE ? "" : ", key " + header.keyGuid()));
        }
        LayerSummary.Contents contents = layer.contents();
        if (contents == null) {
            terminal.line("  unreadable   " + layer.problem());
            return;
        }
        if (!contents.mountPoint().isEmpty()) {
            terminal.line("  mount point  " + contents.mountPoint());
        }
        terminal.line("  entries      " + Sizes.count(contents.files(), "file")
                + (contents.nameless() == 0 ? "" : ", " + contents.nameless() + " with no name stored")
                + (contents.deleteRecords() == 0 ? "" : ", " + Sizes.count(contents.deleteRecords(), "delete record")));
        terminal.line("  size         " + Sizes.format(contents.size()) + ", stored in "
                + Sizes.format(contents.storedSize()));
        LayerSummary.Packages packages = layer.packages();
        if (packages != null) {
            terminal.line("  packages     " + packages.count() + " (header version " + packages.headerVersion() + "; "
                    + packages.optional() + " optional, " + packages.localized() + " localized, " + packages.redirects()
                    + " redirected; " + (packages.softReferences() ? "with" : "no") + " soft references)");
        }
    }

    private static JsonObject toJson(LayerSummary layer) {
        Container.Header header = layer.header();
        return Json.of(
                new InfoJson(
                        layer.name(), layer.priority().value(), layer.priority().reason()),
                header == null ? null : toJson(header),
                layer.contents() == null ? Collections.singletonMap("error", layer.problem()) : layer.contents(),
                toJson(layer.packages()));
    }

    private static FormatJson toJson(Container.Header header) {
        List<String> codecs = header.codecs().stream().map(EntryText::codec).toList();
        return new FormatJson(
                header.format(),
                header.version(),
                codecs,
                header.cipher().toString(),
                header.keyGuid().toString());
    }

    private static @Nullable StoreJson toJson(LayerSummary.@Nullable Packages of) {
        return of == null
                ? null
                : new StoreJson(
                        of.headerVersion(),
                        of.count(),
                        of.optional(),
                        of.localized(),
                        of.redirects(),
                        of.softReferences());
    }
}
