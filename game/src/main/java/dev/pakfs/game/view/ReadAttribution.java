package dev.pakfs.game.view;

import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.log.AccessRecord;
import dev.pakfs.game.log.Trace;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.Tree;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Tells the logs what a client has loaded: the files that it opened, and the entries under its reads of a container. */
final class ReadAttribution implements AccessListener {
    private static final Pattern PROGRAM =
            Pattern.compile("(.*/)?(binaries/.*|[^/.]+|[^/]*\\.(exe|dll|sh|so(\\.\\d+)*))");
    private static final Pattern CONTAINER = Pattern.compile(".*\\.(pak|utoc|ucas|sig)");
    private static final Pattern CONTENT = Pattern.compile("(?!(.*/)?saved/)(.*/)?(content|config)/.*");
    private static final int MAX_MISSED = 100_000;

    private final BuildView view;
    private final MappedContainers containers;
    private final AccessLogs recorder;
    private final Set<String> missed = ConcurrentHashMap.newKeySet();

    ReadAttribution(BuildView view, MappedContainers containers, AccessLogs recorder) {
        this.view = view;
        this.containers = containers;
        this.recorder = recorder;
    }

    @Override
    public void opened(int file, int thread) {
        recorder.opened(() -> describe(view.tree(), file), true, thread);
    }

    @Override
    public boolean wantsReads(int file) {
        return view.identity(file) instanceof MappedContainer.Part part && part.extents.size() > 0;
    }

    @Override
    public void read(int file, int thread, long position, int length) {
        if (!(view.identity(file) instanceof MappedContainer.Part part)) {
            return;
        }
        int[] touched = part.extents.touchedBy(position, length);
        for (int extent : touched) {
            if (part.reach(part.extents.entry(extent))) {
                recorder.reached(() -> describe(part, extent), part.isInDoubt(extent), thread);
            }
        }
        if (recorder.isTracing()) {
            boolean isOfOne = touched.length == 1;
            var read = new Trace.Read(view.tree().path(file), position, length, isOfOne && part.isInDoubt(touched[0]));
            recorder.read(() -> isOfOne ? describe(part, touched[0]) : describe(view.tree(), file), read, thread);
        }
    }

    @Override
    public void missed(String path, int thread) {
        if (recorder.isTracing() && CONTENT.matcher(Names.fold(path)).matches() && missed.add(Names.fold(path))) {
            recorder.missed(path, thread);
            // Past the bound a path may be told twice, which is better than not at all.
            if (missed.size() > MAX_MISSED) {
                missed.clear();
            }
        }
    }

    private AccessRecord describe(Tree tree, int file) {
        String path = tree.path(file);
        Layer layer = tree.entry(file).layer();
        boolean isStaged = layer.container() instanceof StagedLayer && !isLooseContent(Names.fold(path));
        String container =
                view.identity(file) instanceof MappedContainer.Part part ? part.container.name : layer.name();
        return new AccessRecord(path, container, () -> containers.packageOf(path), !isStaged);
    }

    /** Beside containers, a game has loose content only in its Content and Config folders. */
    private boolean isLooseContent(String path) {
        return CONTENT.matcher(path).matches()
                ? !CONTAINER.matcher(path).matches()
                : containers.all().isEmpty() && !PROGRAM.matcher(path).matches();
    }

    private AccessRecord describe(MappedContainer.Part part, int extent) {
        int entry = part.extents.entry(extent);
        String path = part.container.path(entry, containers.names());

        return new AccessRecord(
                path, part.container.name, () -> containers.packageOf(path), !part.container.isNameless(entry, path));
    }
}
