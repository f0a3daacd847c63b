package dev.pakfs.patch.inventory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** An {@link Inventory} in a file, which stands in for a build once that is gone: a version, and a gzipped {@link SnapshotBody}. */
public final class Snapshot {
    private static final String MAGIC = "pakfs snapshot\r\n";
    private static final int VERSION = 2;
    private static final int HEADER_BYTES = MAGIC.length() + Integer.BYTES;
    private static final int MAX_BYTES = 1 << 30;

    private Snapshot() {}

    /** Whether the file starts as a snapshot of any version does. */
    public static boolean isOne(Path file) {
        try (InputStream in = Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
            return new String(in.readNBytes(MAGIC.length()), ISO_8859_1).startsWith(MAGIC.strip());
        } catch (IOException e) {
            return false;
        }
    }

    /** Writes the snapshot, and returns its size. */
    public static long write(Inventory inventory, Path output, JobContext context) throws PakfsException {
        try {
            // An unwritable output fails before the hashing, and an interrupt during the hashing leaves no file.
            Files.createDirectories(requireNonNull(output.toAbsolutePath().getParent()));
            new PendingFile(output).close();
            var bytes = new ByteArrayOutputStream();
            bytes.write(new ByteWriter()
                    .bytes(MAGIC.getBytes(ISO_8859_1))
                    .i32(VERSION)
                    .toArray());
            try (var out = new GZIPOutputStream(bytes, 1 << 16)) {
                out.write(SnapshotBody.write(inventory, new FileHashes(context)));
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
            byte[] header = in.readNBytes(HEADER_BYTES);
            if (header.length < HEADER_BYTES || !new String(header, ISO_8859_1).startsWith(MAGIC)) {
                throw damaged.apply("it does not start as one does, as after a transfer in text mode");
            }
            int version = ByteReader.i32(header, MAGIC.length());
            if (version < 1 || version > VERSION) {
                throw new PakfsException(
                        PakfsException.Kind.UNSUPPORTED,
                        file,
                        "it is a snapshot of version " + Integer.toUnsignedString(version)
                                + ", and this pakfs knows versions 1 to " + VERSION,
                        "Use a newer pakfs");
            }
            // Hashes do not compress, so a body that unpacks to much more than the file is not one of ours.
            int limit = (int) Math.min(MAX_BYTES, (4 << 20) + 256 * Files.size(file));
            try (var body = new GZIPInputStream(in, 1 << 16)) {
                byte[] bytes = body.readNBytes(limit);
                if (body.read() >= 0) {
                    throw damaged.apply("it unpacks to more than " + limit + " bytes");
                }
                return SnapshotBody.read(file.toString(), version, new ByteReader(bytes, damaged));
            }
        } catch (EOFException | ZipException e) {
            throw damaged.apply("it is cut short, or fails its checksum").causedBy(e);
        } catch (IOException e) {
            throw PakfsException.unreadable(file, e);
        }
    }
}
