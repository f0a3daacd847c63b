package dev.pakfs.cli.patching;

import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.options.ShutdownHook;
import dev.pakfs.cli.print.Progress;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.ListingMode;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.game.source.SourceListing;
import dev.pakfs.game.source.SourceSet;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.Snapshot;
import dev.pakfs.patch.inventory.StagedFiles;
import dev.pakfs.patch.pack.PendingOutputs;
import dev.pakfs.vfs.io.DiskStore;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Store;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Tree;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The builds and the block store that pack, snapshot, diff or patch opens. It keeps outputs off the sources. */
final class PackResources implements AutoCloseable {
    private final BuildArguments opening;
    private final Terminal terminal;
    private final List<Build> builds = new CopyOnWriteArrayList<>();
    private final List<PendingOutputs.Guard> guards = new CopyOnWriteArrayList<>();
    private final List<SourceSet> stagedListings = new CopyOnWriteArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private @Nullable Store store;

    PackResources(BuildArguments opening, Terminal terminal) {
        this.opening = opening.withoutReadAhead();
        this.terminal = terminal;
        // Shaders have no names, and must not be lost.
        opening.chunks = true;
    }

    Tree open(List<String> sources) throws PakfsException {
        return openBuild(sources).tree();
    }

    private Build openBuild(List<String> sources) throws PakfsException {
        Build build = opening.open(sources, terminal);
        builds.add(build);
        guards.add(build.guard()::check);
        return build;
    }

    /** The files of some sources, with the staged ones if they are a staged build. */
    Inventory inventory(String name, List<String> sources) throws PakfsException {
        Build build = openBuild(sources);
        if (!StagedFiles.areIn(build)) {
            return Inventory.of(name, build.tree());
        }
        // The build's own listing follows every link, but a staged link must stay one.
        List<Source> named =
                build.sources().listings().stream().map(SourceListing::source).toList();
        SourceSet listed =
                SourceSet.list(named, ListingMode.STAGED, build.sources().options());
        stagedListings.add(listed);
        var staged = new StagedFiles(listed, build.tree().layers());
        protect(staged.guard()::check);
        return Inventory.ofStaged(name, build.tree(), staged, listed.options().warnings());
    }

    /** A build, or a snapshot of one. */
    Inventory inventory(String source) throws PakfsException {
        if (source.contains("://") || !Snapshot.isOne(Path.of(source))) {
            return inventory(Source.parse(source).toString(), List.of(source));
        }
        protect(Path.of(source));
        return Snapshot.read(Path.of(source));
    }

    /** Opens both at once, since merging a large build keeps one core busy for most of a diff. */
    List<Inventory> inventories(String first, String second) throws PakfsException {
        // Reads the keys now, so that the two threads do not both read them.
        opening.options(terminal);
        return TaskPool.map(List.of(first, second), 2, this::inventory);
    }

    void protect(PendingOutputs.Guard guard) {
        guards.add(guard);
    }

    void protect(Path input) {
        guards.add(new SourceGuard().withFile(input)::check);
    }

    void checkOutput(Path output) throws PakfsException {
        for (PendingOutputs.Guard guard : guards) {
            guard.check(SourceGuard.resolve(output));
        }
    }

    /** Call it once the sources are open. {@code storing} is null for a command that compresses nothing. */
    JobContext context(ThreadArguments threads, @Nullable StoreArguments storing, boolean trustsHashes)
            throws PakfsException {
        int count = threads.count();
        store = storing == null ? null : storing.open(this::checkOutput, terminal);
        return new JobContext(
                opening.options(terminal),
                count,
                store,
                trustsHashes,
                (task, total) -> {
                    Progress progress = terminal.progress(task, () -> total);
                    return new JobContext.Task(progress, progress::close);
                },
                notes::add);
    }

    /** Runs work whose unfinished outputs are deleted if it fails or a signal arrives. */
    <T> T withOutputs(TaskPool.Mapping<PendingOutputs, T, PakfsException> work) throws PakfsException {
        try (var outputs = new PendingOutputs(this::checkOutput)) {
            return ShutdownHook.during(() -> work.apply(outputs), outputs::close);
        }
    }

    /** The notes that the work has left so far. */
    List<String> notes() {
        return List.copyOf(notes);
    }

    /** Prints the notes that the work left. Call it after printing the result. */
    void printNotes() {
        notes.forEach(terminal::note);
    }

    @Override
    public void close() {
        if (store instanceof DiskStore disk) {
            disk.failure().ifPresent(failure -> terminal.warn(failure.getMessage() + " New blocks were not kept."));
        }
        if (store != null) {
            store.close();
        }
        stagedListings.forEach(SourceSet::close);
        builds.forEach(Build::close);
    }
}
