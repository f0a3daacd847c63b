package dev.pakfs.patch.inventory;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Tree;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** The tables of a {@link Snapshot}, written and read side by side. The manual has their layout. */
final class SnapshotBody {
    private static final int MIN_LAYER_BYTES = 30;
    private static final int MIN_FILE_BYTES = 54;
    // A snapshot stores a layer's kind as its index in this list.
    private static final List<Container.Addressing> KINDS =
            List.of(Container.Addressing.PATH, Container.Addressing.CHUNK_ID, Container.Addressing.LOOSE);

    private SnapshotBody() {}

    static byte[] write(Inventory build, FileHashes hashes) throws PakfsException {
        var out = new ByteWriter();
        Optional<ContainerFormat> format = build.format();
        out.u8(format.isPresent() ? 1 : 0);
        format.ifPresent(known -> SnapshotFormats.write(out, known));
        out.i32(build.tree().layers().size());
        IdentityHashMap<Layer, Integer> layerNumbers = new IdentityHashMap<>();
        for (Layer layer : build.tree().layers()) {
            layerNumbers.put(layer, layerNumbers.size());
            writeLayer(out, layer, build.headers());
        }
        for (List<BuildFile> files : List.of(build.files(), build.globalChunks())) {
            hashes.fill(files.stream().map(BuildFile::entry));
            out.i32(files.size());
            files.forEach(file -> writeFile(out, file, requireNonNull(layerNumbers.get(file.layer())), hashes));
        }
        return out.toArray();
    }

    static Inventory read(String name, ByteReader in) throws PakfsException {
        ContainerFormat format = in.u8() == 0 ? null : SnapshotFormats.read(in);
        List<Layer> layers = new ArrayList<>();
        for (int count = in.count(MIN_LAYER_BYTES); count > 0; count--) {
            layers.add(readLayer(in, name));
        }
        int listed = readFiles(in, layers) + readFiles(in, layers);
        if (in.remaining() > 0) {
            throw in.fail("it has bytes after its end");
        }
        var build = new Inventory(name, Tree.merge(layers, true, warning -> {}), format);
        if (build.fileCount() + build.globalChunks().size() != listed) {
            throw in.fail("it lists a file twice");
        }
        return build;
    }

    private static void writeLayer(ByteWriter out, Layer layer, ContainerHeaders headers) throws PakfsException {
        byte[] header = headers.of(layer).map(ContainerHeader::bytes).orElse(new byte[0]);
        // Snapshots are passed around, so a loose folder's path on this machine is left out.
        out.string(Layers.isLoose(layer) ? Layers.stem(layer) : layer.name());
        out.u8(KINDS.indexOf(layer.container().addressing())).u8(Layers.isPatch(layer) ? 1 : 0);
        out.i64(layer.priority().value()).i64(Layers.containerId(layer));
        out.i32(Layers.entryCount(layer)).i32(header.length).bytes(header);
    }

    private static Layer readLayer(ByteReader in, String snapshot) throws PakfsException {
        String name = in.string();
        int kind = in.u8();
        boolean isPatch = in.u8() != 0;
        var priority = new Layer.Priority(in.i64(), "", isPatch);
        long containerId = in.i64();
        int entryCount = in.i32();
        byte[] bytes = in.bytes(in.count(1));
        if (kind >= KINDS.size() || entryCount < 0) {
            throw in.fail("a container is of no known kind");
        }
        ContainerHeader header =
                bytes.length == 0 ? null : new ContainerHeader(new ByteReader(bytes, in::fail), containerId);
        return new Layer(
                name,
                new SnapshotContainer(snapshot, KINDS.get(kind), containerId, entryCount, header),
                priority,
                name);
    }

    private static void writeFile(ByteWriter out, BuildFile file, int layer, FileHashes hashes) {
        Entry entry = file.entry();
        ChunkId id = file.chunkId();
        out.string(file.path()).string(entry.codec().name()).i32(layer);
        out.i64(entry.size()).i64(entry.storedSize()).bytes(hashes.of(entry));
        if (id == null) {
            out.u8(0).i64(file.packageId());
        } else {
            out.u8(1).bytes(id.bytes());
        }
    }

    /** Adds one table's files to their layers, and returns how many there were. */
    private static int readFiles(ByteReader in, List<Layer> layers) throws PakfsException {
        int count = in.count(MIN_FILE_BYTES);
        for (int i = 0; i < count; i++) {
            String path = in.string();
            Codec codec = Codec.named(in.string());
            int layer = in.i32();
            long size = in.i64();
            long storedSize = in.i64();
            byte[] hash = in.bytes(Sha1.BYTES);
            boolean isChunk = in.u8() != 0;
            long id = in.i64();
            if (layer < 0
                    || layer >= layers.size()
                    || (size | storedSize) >>> 48 != 0
                    || (Layers.isIoStore(layers.get(layer)) && !isChunk)) {
                throw in.fail("file " + i + " has an impossible size or container");
            }
            var row = new SnapshotContainer.Row(
                    size, storedSize, codec, isChunk ? new ChunkId(id, in.i32()) : null, hash);
            ((SnapshotContainer) layers.get(layer).container()).add(path, row);
        }
        return count;
    }
}
