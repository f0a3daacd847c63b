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
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables of a {@link Snapshot}, written and read side by side. The manual has their layout. */
final class SnapshotBody {
    private static final int MIN_LAYER_BYTES = 30;
    private static final int MIN_FILE_BYTES = 54;
    private static final int MIN_OVERRIDDEN_BYTES = 8;
    private static final int MIN_STAGED_BYTES = 33;
    // A snapshot stores a layer's kind as its index in this list.
    private static final List<Container.Addressing> KINDS =
            List.of(Container.Addressing.PATH, Container.Addressing.CHUNK_ID, Container.Addressing.LOOSE);

    // The same holds for a staged file's type.
    private static final List<StagedFiles.FileType> FILE_TYPES =
            List.of(StagedFiles.FileType.PLAIN, StagedFiles.FileType.EXECUTABLE, StagedFiles.FileType.LINK);

    private SnapshotBody() {}

    static byte[] write(Inventory build, FileHashes hashes) throws PakfsException {
        var out = new ByteWriter();
        writeFormat(out, build.format());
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
        for (Layer layer : build.tree().layers()) {
            writeFormat(out, build.formatOf(layer));
        }
        writeOverridden(out, build, layerNumbers);
        writeStaged(out, build.staged(), hashes);
        return out.toArray();
    }

    /** Version 1 ends after the tables of files. */
    static Inventory read(String name, int version, ByteReader in) throws PakfsException {
        ContainerFormat format = readFormat(in);
        List<Layer> layers = new ArrayList<>();
        for (int count = in.count(MIN_LAYER_BYTES); count > 0; count--) {
            layers.add(readLayer(in, name, layers.size()));
        }
        int listed = readFiles(in, layers) + readFiles(in, layers);
        Inventory staged = null;
        if (version == 1) {
            assignToMainContainer(format, layers);
        } else {
            for (Layer layer : layers) {
                containerOf(layer).format = readFormat(in);
            }
            readOverridden(in, layers);
            staged = readStaged(in, name);
        }
        if (in.remaining() > 0) {
            throw in.fail("it has bytes after its end");
        }
        var build = new Inventory(name, Tree.merge(layers, true, warning -> {}), format, staged);
        if (build.fileCount() + build.globalChunks().size() != listed) {
            throw in.fail("it lists a file twice");
        }
        return build;
    }

    private static void writeFormat(ByteWriter out, Optional<ContainerFormat> format) {
        out.u8(format.isPresent() ? 1 : 0);
        format.ifPresent(known -> SnapshotFormats.write(out, known));
    }

    private static @Nullable ContainerFormat readFormat(ByteReader in) throws PakfsException {
        return in.u8() == 0 ? null : SnapshotFormats.read(in);
    }

    /** Version 1 records one format, which is that of the largest container. The others' keys are unknown. */
    private static void assignToMainContainer(@Nullable ContainerFormat format, List<Layer> layers) {
        List<Layer> containers = Layers.mainFirst(layers);
        containers.stream()
                .filter(layer -> Layers.stem(layer).equals(Layers.stem(containers.get(0))))
                .forEach(layer -> containerOf(layer).format = format);
    }

    private static void writeLayer(ByteWriter out, Layer layer, ContainerHeaders headers) throws PakfsException {
        byte[] header = headers.of(layer).map(ContainerHeader::bytes).orElse(new byte[0]);
        // Snapshots are passed around, so a loose folder's path on this machine is left out.
        out.string(Layers.isLoose(layer) ? Layers.stem(layer) : layer.name());
        out.u8(KINDS.indexOf(layer.container().addressing())).u8(Layers.isPatch(layer) ? 1 : 0);
        out.i64(layer.priority().value()).i64(Layers.containerId(layer));
        out.i32(Layers.entryCount(layer)).i32(header.length).bytes(header);
    }

    private static Layer readLayer(ByteReader in, String snapshot, int number) throws PakfsException {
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
        // The layers are stored lowest first. This key keeps that order in a tie, which IoStore breaks the other way.
        boolean reversed = KINDS.get(kind) == Container.Addressing.CHUNK_ID;
        String sortKey = HexFormat.of().toHexDigits(reversed ? ~number : number);
        return new Layer(
                name,
                new SnapshotContainer(snapshot, KINDS.get(kind), containerId, entryCount, header),
                priority,
                sortKey);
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
                    size,
                    storedSize,
                    codec,
                    isChunk ? new ChunkId(id, in.i32()) : null,
                    hash,
                    StagedFiles.FileType.PLAIN);
            containerOf(layers.get(layer)).add(path, row);
        }
        return count;
    }

    /** A patch needs these to put a delete record into every pakchunk that holds a removed file. */
    private static void writeOverridden(ByteWriter out, Inventory build, IdentityHashMap<Layer, Integer> layerNumbers) {
        var rows = new ByteWriter();
        int count = 0;
        for (BuildFile file : build.files()) {
            for (Entry entry :
                    file.overridden().filter(entry -> !entry.isChunk()).toList()) {
                rows.string(file.path()).i32(requireNonNull(layerNumbers.get(entry.layer())));
                count++;
            }
        }
        out.i32(count).bytes(rows.toArray());
    }

    private static void readOverridden(ByteReader in, List<Layer> layers) throws PakfsException {
        for (int count = in.count(MIN_OVERRIDDEN_BYTES); count > 0; count--) {
            String path = in.string();
            int layer = in.i32();
            if (layer < 0 || layer >= layers.size() || Layers.isIoStore(layers.get(layer))) {
                throw in.fail("an overridden file has an impossible container");
            }
            containerOf(layers.get(layer)).add(path, SnapshotContainer.Row.OVERRIDDEN);
        }
    }

    private static void writeStaged(ByteWriter out, Optional<Inventory> staged, FileHashes hashes)
            throws PakfsException {
        List<BuildFile> files = staged.map(Inventory::files).orElse(List.of());
        hashes.fill(files.stream().map(BuildFile::entry));
        out.u8(staged.isPresent() ? 1 : 0).i32(files.size());
        for (BuildFile file : files) {
            out.string(file.path()).u8(FILE_TYPES.indexOf(StagedFiles.FileType.of(file.entry())));
            out.i64(file.size()).bytes(hashes.of(file.entry()));
        }
    }

    private static @Nullable Inventory readStaged(ByteReader in, String name) throws PakfsException {
        boolean isStaged = in.u8() != 0;
        int count = in.count(MIN_STAGED_BYTES);
        var files = new SnapshotContainer(name, Container.Addressing.LOOSE, 0, count, null);
        for (int i = 0; i < count; i++) {
            String path = in.string();
            int type = in.u8();
            long size = in.i64();
            if (type >= FILE_TYPES.size() || size >>> 48 != 0) {
                throw in.fail("staged file " + i + " has an impossible type or size");
            }
            files.add(
                    path,
                    new SnapshotContainer.Row(
                            size, size, Codec.NONE, null, in.bytes(Sha1.BYTES), FILE_TYPES.get(type)));
        }
        return isStaged ? Inventory.ofStagedFiles(name, files, warning -> {}) : null;
    }

    private static SnapshotContainer containerOf(Layer layer) {
        return (SnapshotContainer) layer.container();
    }
}
