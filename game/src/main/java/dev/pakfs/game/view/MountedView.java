package dev.pakfs.game.view;

import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceSet;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.ReadStatistics;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.View;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A view of a build that can be mounted, logged and changed. A change gives another, and each is closed on its own. */
public interface MountedView extends View {
    /** A layer as {@code status} shows it. */
    record LayerStatus(String name, long priority, int entries) {}

    /** What {@code --view} and {@code status} call it. */
    String viewName();

    /** Whether a mount takes writes even without {@code --writes}, as a game client needs. */
    default boolean isAlwaysWritable() {
        return false;
    }

    /** Whether the kernel may read ahead without making the logs list what nobody asked for. */
    default boolean allowsReadAhead(AccessLogs logs) {
        return true;
    }

    SourceSet sources();

    /** Who hears of opens and reads. To be called once. */
    List<AccessListener> listeners(AccessLogs logs);

    /** With one more source. One that is there already is read anew. */
    MountedView withSource(Source source, KeyRing moreKeys, Consumer<String> warnings) throws PakfsException;

    MountedView withoutSource(Source source, Consumer<String> warnings) throws PakfsException;

    /** Refuses a resolved path if writing there, or below there, would change a source. */
    void checkOutput(Path output) throws PakfsException;

    /** Whether a read may wait for a server. */
    default boolean isRemote() {
        return sources().isRemote();
    }

    /** What gets the read path loaded and compiled, if the storage is local. */
    Optional<WarmUp> warmUp();

    /** Reads the log of a recorded run. The returned task starts to fetch its files, and is run once the mount is up. */
    Runnable preload(Path log, Consumer<String> warnings) throws PakfsException;

    /** The layers, the highest first. */
    List<LayerStatus> layers();

    default ReadStatistics statistics() {
        return sources().dispatcher().statistics();
    }

    default Prefetcher.Statistics prefetched() {
        return new Prefetcher.Statistics(0, 0, 0, 0);
    }

    /** Why the view or its logs are not all that was asked for, a line each. */
    List<String> shortcomings();
}
