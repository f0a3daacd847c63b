package dev.pakfs.cli.mounting;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.JsonCommand;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.mount.daemon.Mounts;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        header = "List the mounts, or describe one.",
        description = "For one mount: its layers, cache hits, bytes read and decoded, and why reads have failed.",
        footer = {"  pakfs status", "  pakfs status mnt --json"})
final class StatusCommand extends JsonCommand {
    @Parameters(arity = "0..1", paramLabel = "DIR", description = "A mount point.")
    @Nullable
    Path directory;

    @Override
    public int run(Terminal terminal) throws PakfsException {
        if (directory == null) {
            list(Mounts.list(), terminal);
        } else if (json) {
            terminal.json(Mounts.status(directory));
        } else {
            describe(Mounts.status(directory), terminal);
        }
        return ExitCode.DONE;
    }

    private void list(List<Mounts.Summary> mounts, Terminal terminal) {
        if (json) {
            terminal.jsonArray(mounts.stream().map(mount -> {
                var row = new JsonObject();
                row.addProperty("directory", mount.directory().toString());
                row.addProperty("pid", mount.pid());
                row.addProperty("alive", mount.alive());
                return row;
            }));
            return;
        }
        for (Mounts.Summary mount : mounts) {
            terminal.line(mount.directory() + "  "
                    + (mount.alive() ? "pid " + mount.pid() : "dead; clear it with pakfs unmount"));
        }
    }

    private static void describe(JsonObject status, Terminal terminal) {
        Function<String, String> text = name -> status.get(name).getAsString();
        Function<String, String> size = name -> Sizes.format(status.get(name).getAsLong());
        terminal.line(
                text.apply("directory") + "  pid " + text.apply("pid") + ", " + text.apply("backend") + " back end");
        terminal.line("  files    " + text.apply("files") + ", " + size.apply("size"));
        for (JsonElement layer : status.getAsJsonArray("layers")) {
            JsonObject row = layer.getAsJsonObject();
            terminal.line("  layer    " + row.get("name").getAsString() + "  "
                    + EntryText.priority(row.get("priority").getAsLong()));
        }
        terminal.line("  opens    " + text.apply("opens"));
        terminal.line("  cache    " + text.apply("cacheHits") + " hits, " + text.apply("cacheMisses") + " misses, "
                + size.apply("cacheUsed") + " of " + size.apply("cacheSize") + " used");
        terminal.line("  read     " + size.apply("bytesRead") + " in " + text.apply("storageReads") + " reads");
        terminal.line("  decoded  " + size.apply("bytesDecoded") + " in " + text.apply("blocksDecoded") + " blocks");
        terminal.line("  prefetch " + size.apply("prefetchedBytes") + " in " + text.apply("prefetchedFiles")
                + " files; used " + size.apply("prefetchedBytesUsed") + " in " + text.apply("prefetchedFilesUsed"));
        for (JsonElement error : status.getAsJsonArray("errors")) {
            terminal.line("  error    " + error.getAsString());
        }
    }
}
