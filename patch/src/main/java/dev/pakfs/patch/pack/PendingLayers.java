package dev.pakfs.patch.pack;

import dev.pakfs.codec.AesKey;
import dev.pakfs.game.source.Priorities;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.pak.Pak;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.vfs.io.HostFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.OpenContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The containers that have just been written, opened as any container is, so that they can be checked before the commit. */
public final class PendingLayers implements AutoCloseable {
    private static final long CACHE_BYTES = 16 << 20;

    private final Dispatcher dispatcher;
    private final List<Layer> layers = new ArrayList<>();

    public PendingLayers(List<ContainerPlan> containers, PendingOutputs outputs, JobContext context)
            throws PakfsException {
        dispatcher = new Dispatcher(CACHE_BYTES, 1, context.options().oodle());
        try {
            for (ContainerPlan container : containers) {
                // Only the container's own key is offered, so one that was written under another would not open.
                AesKey key = container.key();
                KeyRing keys = key == null ? KeyRing.EMPTY : new KeyRing(List.of(new KeyRing.Key(null, key)));
                for (Path output : container.indexFiles()) {
                    layers.add(open(output, outputs, new OpenContext(keys, dispatcher, warning -> {}, header -> {})));
                }
            }
        } catch (PakfsException e) {
            close();
            throw e;
        }
    }

    /** Each has the priority of its name alone, since a patch must win from whichever folder it is put in. */
    public List<Layer> layers() {
        return layers;
    }

    @Override
    public void close() {
        layers.forEach(layer -> layer.container().close());
        dispatcher.close();
    }

    private static Layer open(Path output, PendingOutputs outputs, OpenContext context) throws PakfsException {
        String name = String.valueOf(output.getFileName());
        String stem = ContainerFiles.stem(name);
        HostFile file = HostFile.open(outputs.pendingPath(output), name);
        try {
            Container container = name.endsWith(ContainerFiles.PAK)
                    ? Pak.open(file, context)
                    : IoStore.open(
                            file,
                            suffix -> HostFile.open(
                                    outputs.pendingPath(output.resolveSibling(stem + suffix)), stem + suffix),
                            context);
            return new Layer(name, container, Priorities.ofContainer(Path.of(name)), name);
        } catch (PakfsException e) {
            file.close();
            throw e;
        }
    }
}
