package dev.pakfs.game.view;

import dev.pakfs.game.log.AccessLogs;
import dev.pakfs.game.log.AccessRecord;
import dev.pakfs.game.log.Trace;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.tree.View;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Tells the logs what a client has loaded: the files that it opened, and the entries under its reads of a container. */
final class ReadAttribution implements AccessListener {
    private static final Pattern PROGRAM =
            Pattern.compile("(.*/)?(binaries/.*|[^/.]+|[^/]*\\.(exe|dll|sh|so(\\.\\d+)*))");

    private static final Pattern CONTENT = Pattern.compile("(?!(.*/)?saved/)(.*/)?(content|config)/.*");
    private static final int MAX_MISSED = 100_000;

    private final View view;
    private final Map<Integer, MappedContainer.Part> parts;
    private final MappedContainers containers;
    private final AccessLogs recorder;
    private final Set<String> missed = ConcurrentHashMap.newKeySet();

    ReadAttribution(
            View view, Map<Integer, MappedContainer.Part> parts, MappedContainers containers, AccessLogs recorder) {
        this.parts = parts;
        this.view = view;
        this.containers = containers;
        this.recorder = recorder;
    }

    @Override
    public void opened(int file, int thread) {
        recorder.opened(() -> describe(file), true, thread);
    }

    @Override
    public boolean wantsReads(int file) {
        MappedContainer.Part part = parts.get(file);
        return part != null && part.extents.size() > 0;
    }

    @Override
    public void read(int file, int thread, long position, int length) {
        MappedContainer.Part part = parts.get(file);
        if (part == null) {
            return;
        }
        int[] touched = part.extents.touchedBy(position, length);
        for (int extent : touched) {
            if (part.markRead(part.extents.entry(extent))) {
                recorder.entryRead(() -> describe(part, extent), part.isCandidate(extent), thread);
            }
        }
        if (recorder.isTracing()) {
            boolean touchesOneEntry = touched.length == 1;
            var read =
                    new Trace.Read(view.path(file), position, length, touchesOneEntry && part.isCandidate(touched[0]));
            recorder.read(() -> touchesOneEntry ? describe(part, touched[0]) : describe(file), read, thread);
        }
    }

    @Override
    public void missed(String path, int thread) {
        if (recorder.isTracing() && CONTENT.matcher(Names.fold(path)).matches() && missed.add(Names.fold(path))) {
            recorder.missed(path, thread);
            // This bounds the memory. A path may then be logged twice, but none is left out.
            if (missed.size() > MAX_MISSED) {
                missed.clear();
            }
        }
    }

    private AccessRecord describe(int file) {
        String path = view.path(file);
        Optional<String> unpackedFrom =
                view.node(file).entry().map(entry -> entry.layer().name());
        MappedContainer.Part part = parts.get(file);
        return new AccessRecord(
                path,
                part != null ? part.container.name : unpackedFrom.orElse("staged"),
                () -> containers.packageOf(path),
                unpackedFrom.isPresent() || isLooseContent(Names.fold(path)));
    }

    /** Beside containers, a game has loose content only in its Content and Config folders. */
    private boolean isLooseContent(String path) {
        return CONTENT.matcher(path).matches()
                ? !ContainerFiles.belongsToContainer(path)
                : containers.all().isEmpty() && !PROGRAM.matcher(path).matches();
    }

    private AccessRecord describe(MappedContainer.Part part, int extent) {
        int entry = part.extents.entry(extent);
        String path = part.container.path(entry, containers.names());

        return new AccessRecord(
                path, part.container.name, () -> containers.packageOf(path), !part.container.isNameless(entry, path));
    }
}
