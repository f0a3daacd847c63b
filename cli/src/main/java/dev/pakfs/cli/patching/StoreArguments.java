package dev.pakfs.cli.patching;

import static java.util.Objects.requireNonNullElse;

import dev.pakfs.cli.print.Terminal;
import dev.pakfs.patch.pack.PendingOutputs;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.store.SharedStore;
import dev.pakfs.vfs.io.DiskStore;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for the store of compressed blocks. */
final class StoreArguments {
    @Option(
            names = "--store",
            paramLabel = "DIR|URL",
            order = 41,
            description =
                    "Where compressed blocks are kept for the next run: a folder, or an s3:// prefix. Also PAKFS_STORE. Default: ~/.cache/pakfs/blocks.")
    private @Nullable String place;

    @Option(
            names = "--store-size",
            paramLabel = "SIZE",
            order = 42,
            description = "The bound of a store in a folder. Default: 10G.")
    long size = 10L << 30;

    @Option(names = "--no-store", order = 43, description = "Neither use nor keep compressed blocks.")
    boolean none;

    /** Null for none. A store that nobody asked for must not fail the run. */
    @Nullable
    Store open(PendingOutputs.Guard guard, Terminal terminal) throws PakfsException {
        String named = requireNonNullElse(place, requireNonNullElse(System.getenv("PAKFS_STORE"), ""));
        if (none) {
            return null;
        } else if (Address.isUrl(named)) {
            return SharedStore.open(named, terminal::warn);
        }
        Path folder = named.isEmpty() ? DiskStore.defaultFolder("blocks") : Path.of(named);
        try {
            guard.check(folder);
            return DiskStore.open(folder, size);
        } catch (PakfsException e) {
            if (!named.isEmpty()) {
                throw e;
            }
            terminal.warn(e.or("name another store with --store").getMessage() + " Going on without one.");
            return null;
        }
    }
}
