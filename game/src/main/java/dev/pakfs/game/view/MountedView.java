package dev.pakfs.game.view;

import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.source.Source;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.ReadStatistics;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.OldView;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** What a mount serves: one of the two views of a build. A change gives another, and each is closed on its own. */
public interface MountedView extends OldView {
    /** A layer as {@code status} shows it. */
    record Row(String name, long priority, int entries) {}

    /** Who hears of opens and reads. To be called once. */
    List<AccessListener> listeners(AccessLogs recorder);

    /** With one more source. One that is there already is read anew. */
    MountedView plus(Source source, KeyRing moreKeys, Consumer<String> warnings) throws PakfsException;

    MountedView minus(Source source, Consumer<String> warnings) throws PakfsException;

    /** Refuses a resolved path if writing there would change a source. */
    void checkOutput(Path output) throws PakfsException;

    /** Whether a read may wait for a server. */
    boolean isRemote();

    /** Readies the read path, for as long as there is time to spare. */
    default void warmUp(BooleanSupplier timeToSpare) {}

    /** Reads a recorded run now, and gives what starts to fetch its files. */
    Runnable preload(Path log, Consumer<String> warnings) throws PakfsException;

    /** The highest first. */
    List<Row> rows();

    ReadStatistics statistics();

    default Prefetcher.Statistics prefetched() {
        return new Prefetcher.Statistics(0, 0, 0, 0);
    }

    /** Why the view or its logs are not all that was asked for, a line each. */
    List<String> shortcomings();
}
