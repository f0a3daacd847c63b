package dev.pakfs.cli.mounting;

import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.JsonCommand;
import dev.pakfs.cli.print.EntryText;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.mount.daemon.MountStatus;
import dev.pakfs.mount.daemon.Mounts;
import dev.pakfs.remote.net.NetworkCounters;
import dev.pakfs.vfs.io.Debug;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.ReadStatistics;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        header = "List the mounts, or describe one.",
        description =
                "For one mount: its layers, cache hits, bytes read, decoded and fetched, and why reads have failed.",
        footer = {"  pakfs status", "  pakfs status mnt --json"})
final class StatusCommand extends JsonCommand {
    @Parameters(arity = "0..1", paramLabel = "DIR", description = "A mount point.")
    private @Nullable String directory;

    @Override
    public int run(Terminal terminal) throws PakfsException {
        var mounts = new Mounts();
        if (directory == null) {
            list(mounts.list(terminal::warn), terminal);
            return ExitCode.DONE;
        }
        MountStatus status = mounts.status(directory);
        if (json) {
            terminal.json(
                    status.mount(),
                    status.contents(),
                    status.reads(),
                    status.prefetch(),
                    Collections.singletonMap("network", status.network()),
                    status.failures());
        } else {
            describe(status, terminal);
        }
        if (Debug.ENABLED) {
            terminal.debug(mounts.stackTraces(directory));
        }
        return ExitCode.DONE;
    }

    private void list(List<Mounts.Summary> mounts, Terminal terminal) {
        if (json) {
            terminal.jsonArray(mounts.stream());
            return;
        }
        for (Mounts.Summary mount : mounts) {
            String state = mount.alive() ? "pid " + mount.pid() : "dead; clear it with pakfs unmount";
            terminal.line(mount.directory() + "  " + state + (mount.stopped() ? ", stopped" : ""));
        }
    }

    private static void describe(MountStatus status, Terminal terminal) {
        MountStatus.Identity mount = status.mount();
        MountStatus.Contents contents = status.contents();
        ReadStatistics reads = status.reads();
        MountStatus.Prefetched ahead = status.prefetch();
        terminal.line(mount.directory() + "  pid " + mount.pid() + ", " + mount.backend() + " back end");
        terminal.line("  files    " + contents.files() + ", " + Sizes.format(contents.size()));
        contents.layers()
                .forEach(layer ->
                        terminal.line("  layer    " + layer.name() + "  " + EntryText.priority(layer.priority())));
        terminal.line("  opens    " + contents.opens());
        terminal.line("  cache    " + reads.cacheHits() + " hits, " + reads.cacheMisses() + " misses, "
                + Sizes.format(reads.cacheUsed()) + " of " + Sizes.format(reads.cacheSize()) + " used");
        terminal.line("  read     " + Sizes.format(reads.bytesRead()) + " in " + reads.storageReads() + " reads");
        terminal.line("  decoded  " + Sizes.format(reads.bytesDecoded()) + " in " + reads.blocksDecoded() + " blocks");
        terminal.line("  prefetch " + Sizes.format(ahead.prefetchedBytes()) + " in " + ahead.prefetchedFiles()
                + " files; used " + Sizes.format(ahead.prefetchedBytesUsed()) + " in " + ahead.prefetchedFilesUsed());
        NetworkCounters.Totals network = status.network();
        if (network != null) {
            terminal.line("  network  " + Sizes.format(network.bytesReceived()) + " in "
                    + Sizes.count(network.requests(), "request") + "; " + network.retries() + " repeated, "
                    + network.failures() + " failed");
        }
        status.failures().errors().forEach(error -> terminal.line("  error    " + error));
    }
}
