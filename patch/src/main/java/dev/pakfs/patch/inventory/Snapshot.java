package dev.pakfs.patch.inventory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Names;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** An {@link Inventory} in a file, which stands in for a build once that is gone. docs/patching.md has the layout. */
public final class Snapshot {
    private static final String MAGIC = "pakfs snapshot\r\n";
    private static final int VERSION = 1;
    private static final int LEAD = MAGIC.length() + Integer.BYTES;
    private static final int MAX_BYTES = 1 << 30;
    private static final int SMALLEST_PART = 30;
    private static final int SMALLEST_ITEM = 54;
    // Their places are what the file stores.
    private static final List<Container.Addressing> KINDS =
            List.of(Container.Addressing.PATH, Container.Addressing.CHUNK_ID, Container.Addressing.LOOSE);

    private Snapshot() {}

    /** Whether the file starts as a snapshot does, of any version. */
    public static boolean isOne(Path file) {
        try (InputStream in = Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
            return new String(in.readNBytes(MAGIC.length()), ISO_8859_1).startsWith(MAGIC.strip());
        } catch (IOException e) {
            return false;
        }
    }

    /** Gives the size of the file. */
    public static long write(Inventory inventory, Path output, PackContext shop) throws PakfsException {
        try {
            // It fails early if it must, but leaves nothing lying about while the hashing may be interrupted.
            Files.createDirectories(requireNonNull(output.toAbsolutePath().getParent()));
            new PendingFile(output).close();
            var hashing = new FileHashes(shop);
            hashing.fill(inventory.items());
            hashing.fill(inventory.globals());
            var bytes = new ByteArrayOutputStream();
            bytes.write(new ByteWriter()
                    .bytes(MAGIC.getBytes(ISO_8859_1))
                    .i32(VERSION)
                    .toArray());
            try (var out = new GZIPOutputStream(bytes, 1 << 16)) {
                out.write(body(inventory));
            }
            try (var file = new PendingFile(output)) {
                file.write(0, bytes.toByteArray());
                file.commit();
            }
            return bytes.size();
        } catch (IOException e) {
            throw PakfsException.unwritable(output, e);
        }
    }

    public static Inventory read(Path file) throws PakfsException {
        Function<String, PakfsException> damaged =
                problem -> PakfsException.damaged(file, "the snapshot is damaged: " + problem);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] lead = in.readNBytes(LEAD);
            if (lead.length < LEAD || !new String(lead, ISO_8859_1).startsWith(MAGIC)) {
                throw damaged.apply("it does not start as one does, as after a transfer in text mode");
            }
            int version = ByteReader.i32(lead, MAGIC.length());
            if (version != VERSION) {
                throw new PakfsException(
                        PakfsException.Kind.UNSUPPORTED,
                        file,
                        "it is a snapshot of version " + Integer.toUnsignedString(version)
                                + ", and this pakfs knows version " + VERSION,
                        "Use a newer pakfs");
            }
            // Hashes do not shrink, so a body that unpacks to much more is not one of ours.
            int limit = (int) Math.min(MAX_BYTES, (4 << 20) + 256 * Files.size(file));
            try (var body = new GZIPInputStream(in, 1 << 16)) {
                byte[] bytes = body.readNBytes(limit);
                if (body.read() >= 0) {
                    throw damaged.apply("it unpacks to more than " + limit + " bytes");
                }
                return read(file.toString(), new ByteReader(bytes, damaged));
            }
        } catch (EOFException | ZipException e) {
            throw damaged.apply("it is cut short, or fails its checksum");
        } catch (IOException e) {
            throw PakfsException.unreadable(file, e);
        }
    }

    private static byte[] body(Inventory inventory) throws PakfsException {
        var out = new ByteWriter();
        Optional<ContainerFormat> format = inventory.format();
        out.u8(format.isPresent() ? 1 : 0);
        format.ifPresent(known -> SnapshotFormats.write(out, known));
        out.i32(inventory.parts().size());
        Map<InventoryLayer, Integer> numbers = new HashMap<>();
        for (InventoryLayer part : inventory.parts()) {
            numbers.put(part, numbers.size());
            byte[] header = part.header().map(ContainerHeader::bytes).orElse(new byte[0]);
            // The path of a loose folder is no business of those who get the snapshot.
            out.string(part.isLoose() ? part.stem() : part.name)
                    .u8(KINDS.indexOf(part.addressing))
                    .u8(part.isPatch ? 1 : 0);
            out.i64(part.priority)
                    .i64(part.containerId)
                    .i32(part.entryCount)
                    .i32(header.length)
                    .bytes(header);
        }
        for (List<BuildFile> items : List.of(inventory.items(), inventory.globals())) {
            out.i32(items.size());
            for (BuildFile item : items) {
                out.string(item.path).string(item.codec().name()).i32(requireNonNull(numbers.get(item.part)));
                out.i64(item.size).i64(item.storedSize()).bytes(requireNonNull(item.hash));
                out.bytes(
                        item.chunkId == null
                                ? new ByteWriter().u8(0).i64(item.packageId()).toArray()
                                : new ByteWriter()
                                        .u8(1)
                                        .bytes(item.chunkId.bytes())
                                        .toArray());
            }
        }
        return out.toArray();
    }

    private static Inventory read(String name, ByteReader in) throws PakfsException {
        ContainerFormat format = in.u8() == 0 ? null : SnapshotFormats.read(in);
        List<InventoryLayer> parts = new ArrayList<>();
        for (int count = in.count(SMALLEST_PART); count > 0; count--) {
            parts.add(part(in));
        }
        List<BuildFile> items = items(in, parts);
        var inventory = new Inventory(name, parts, items, items(in, parts), null, format);
        if (in.remaining() > 0) {
            throw in.fail("it has bytes after its end");
        }
        for (int place = 0; place < items.size(); place++) {
            if (inventory.placeOf(items.get(place).path) != place) {
                throw in.fail("it lists " + items.get(place).path + " twice");
            }
        }
        return inventory;
    }

    /** Normalizing is slow, and can change only a path with a backslash, or a segment that is empty or starts with a dot. */
    private static boolean isPlain(String path) {
        boolean suspect = path.indexOf('\\') >= 0;
        int start = 0;
        do {
            suspect |= start == path.length() || path.charAt(start) == '/' || path.charAt(start) == '.';
            start = path.indexOf('/', start) + 1;
        } while (start > 0);
        return !suspect || (!path.isEmpty() && Names.normalize(path).equals(path));
    }

    private static InventoryLayer part(ByteReader in) throws PakfsException {
        String name = in.string();
        int kind = in.u8();
        boolean isPatch = in.u8() != 0;
        long priority = in.i64();
        long containerId = in.i64();
        int entryCount = in.i32();
        byte[] header = in.bytes(in.count(1));
        if (kind >= KINDS.size() || entryCount < 0) {
            throw in.fail("a container is of no known kind");
        }
        return new InventoryLayer(
                name,
                KINDS.get(kind),
                priority,
                isPatch,
                containerId,
                entryCount,
                header.length == 0 ? null : new ContainerHeader(new ByteReader(header, in::fail), containerId));
    }

    private static List<BuildFile> items(ByteReader in, List<InventoryLayer> parts) throws PakfsException {
        List<BuildFile> items = new ArrayList<>();
        for (int count = in.count(SMALLEST_ITEM); count > 0; count--) {
            String path = in.string();
            Codec codec = Codec.named(in.string());
            int part = in.i32();
            long size = in.i64();
            long storedSize = in.i64();
            byte[] hash = in.bytes(Sha1.BYTES);
            boolean isChunk = in.u8() != 0;
            long id = in.i64();
            if (!isPlain(path)
                    || part < 0
                    || part >= parts.size()
                    || (size | storedSize) >>> 48 != 0
                    || (parts.get(part).isIoStore() && !isChunk)) {
                throw in.fail("file " + items.size() + " has an impossible path, size or container");
            }
            items.add(new BuildFile(
                    path, parts.get(part), size, storedSize, codec, isChunk ? new ChunkId(id, in.i32()) : null, hash));
        }
        return items;
    }
}
