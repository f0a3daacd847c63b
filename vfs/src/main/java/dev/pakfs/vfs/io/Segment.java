package dev.pakfs.vfs.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.carrotsearch.hppc.LongObjectMap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A part of a {@link DiskStore}: two files that only grow, written by one process at a time. {@code NAME.values} has
 * records of a value, its key and a CRC-32C of both. {@code NAME.keys} has a row for each, written after it: a tag of
 * the key, the record's offset and its length. Names sort by age.
 *
 * <p>Any thread may {@link #read}; the rest is called under the store's lock.
 */
final class Segment {
    static final int KEY_ROW = 16;

    private static final int KEY_BYTES = 32;
    private static final int TRAILER = KEY_BYTES + Integer.BYTES;
    private static final int MAX_IO_BYTES = 1 << 18;
    private static final Pattern FILE = Pattern.compile("([0-9a-f]{12}-[0-9a-f]{8})\\.(keys|values)");

    private final String name;
    private final Path keys;
    private final Path values;
    private @Nullable FileChannel reader;
    private @Nullable FileChannel keyWriter;
    private @Nullable FileChannel valueWriter;
    private long keysRead;
    private long keysEnd;
    private long valuesEnd;
    private boolean closed;

    /** Where a record lies. */
    record Location(Segment segment, int offset, int length) {}

    Segment(Path folder, String name) {
        this.name = name;
        this.keys = folder.resolve(name + ".keys");
        this.values = folder.resolve(name + ".values");
    }

    /** Creates a segment that sorts after {@code newest} whatever the clock says. */
    static Segment create(Path folder, @Nullable String newest) throws IOException {
        long time = Math.max(System.currentTimeMillis(), newest == null ? 0 : Long.parseLong(newest, 0, 12, 16) + 1);
        HexFormat hex = HexFormat.of();
        var segment = new Segment(
                folder,
                hex.toHexDigits(time, 12) + "-"
                        + hex.toHexDigits(ThreadLocalRandom.current().nextInt()));
        Files.createFile(segment.keys);
        return segment;
    }

    static Optional<String> nameOf(Path file) {
        Matcher name = FILE.matcher(String.valueOf(file.getFileName()));
        return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
    }

    static long tag(byte[] key) {
        if (key.length != KEY_BYTES) {
            throw new IllegalArgumentException("a key has " + KEY_BYTES + " bytes");
        }
        long tag = 0;
        for (int at = 0; at < KEY_BYTES; at += Long.BYTES) {
            tag = Long.rotateLeft((tag ^ ByteReader.i64(key, at)) * 0x9E3779B97F4A7C15L, 31);
        }
        return tag;
    }

    static byte[] record(byte[] key, byte[] value) {
        byte[] record = Arrays.copyOf(value, value.length + TRAILER);
        ByteBuffer.wrap(record, value.length, TRAILER)
                .order(LITTLE_ENDIAN)
                .put(key)
                .putInt(checksum(record));
        return record;
    }

    private static int checksum(byte[] record) {
        var crc = new CRC32C();
        crc.update(record, 0, record.length - Integer.BYTES);
        return (int) crc.getValue();
    }

    String name() {
        return name;
    }

    long bytesOnDisk() {
        return keys.toFile().length() + values.toFile().length();
    }

    /** The value, if a whole record of this key lies there. */
    byte @Nullable [] read(byte[] key, int offset, int length) {
        try {
            FileChannel file = reader();
            // A damaged row must not make us allocate what the file does not hold.
            if (offset < 0 || length < TRAILER || (length > MAX_IO_BYTES && length > file.size() - offset)) {
                return null;
            }
            byte[] record = new byte[length];
            for (int at = 0, count; at < length; at += count) {
                count = file.read(ByteBuffer.wrap(record, at, Math.min(MAX_IO_BYTES, length - at)), (long) offset + at);
                if (count < 0) {
                    return null;
                }
            }
            int size = length - TRAILER;
            return Arrays.equals(record, size, size + KEY_BYTES, key, 0, KEY_BYTES)
                            && ByteReader.i32(record, size + KEY_BYTES) == checksum(record)
                    ? Arrays.copyOf(record, size)
                    : null;
        } catch (IOException e) {
            return null;
        }
    }

    /** The channel of the values, opened again if an interrupt has closed it. */
    private synchronized FileChannel reader() throws IOException {
        if (closed) {
            throw new NoSuchFileException(values.toString());
        } else if (reader == null || !reader.isOpen()) {
            reader = FileChannel.open(values);
        }
        return reader;
    }

    void readNewKeys(LongObjectMap<Location> index) {
        // Closing any descriptor of a file drops the process's lock on it, so our own is left alone.
        if (keyWriter != null || keys.toFile().length() < keysRead + KEY_ROW) {
            return;
        }
        ByteBuffer rows = ByteBuffer.allocate(1 << 16).order(LITTLE_ENDIAN);
        try (FileChannel file = FileChannel.open(keys)) {
            while (file.read(rows.clear(), keysRead) >= KEY_ROW) {
                for (rows.flip(); rows.remaining() >= KEY_ROW; keysRead += KEY_ROW) {
                    index.put(rows.getLong(), new Location(this, rows.getInt(), rows.getInt()));
                }
            }
        } catch (IOException e) {
            // Another process has just removed it, and its values are misses.
        }
    }

    /** Locks the segment for this process. False if another writer has it. */
    boolean startWriting() throws IOException {
        try {
            FileChannel file = FileChannel.open(keys, WRITE);
            keyWriter = file;
            // Windows enforces locks against readers, so the locked byte lies beyond all rows.
            if (file.tryLock(Long.MAX_VALUE - 1, 1, false) == null) {
                return false;
            }
            valueWriter = FileChannel.open(values, CREATE, WRITE);
            valuesEnd = valueWriter.size();
            // A row that a crash cut short is written over.
            keysEnd = file.size() / KEY_ROW * KEY_ROW;
            return true;
        } catch (OverlappingFileLockException | NoSuchFileException e) {
            return false;
        }
    }

    boolean hasRoom(int length, long size) {
        return keyWriter != null
                && keyWriter.isOpen()
                && valueWriter != null
                && valueWriter.isOpen()
                && (valuesEnd == 0 || valuesEnd + keysEnd + length + KEY_ROW <= size);
    }

    void append(long tag, byte[] record, LongObjectMap<Location> index) throws IOException {
        int offset = (int) valuesEnd;
        write(valueWriter, record, valuesEnd);
        write(
                keyWriter,
                new ByteWriter().i64(tag).i32(offset).i32(record.length).toArray(),
                keysEnd);
        index.put(tag, new Location(this, offset, record.length));
        keysRead += keysRead == keysEnd ? KEY_ROW : 0;
        keysEnd += KEY_ROW;
        valuesEnd += record.length;
    }

    private static void write(@Nullable FileChannel file, byte[] bytes, long position) throws IOException {
        if (file == null) {
            throw new IllegalStateException("the segment is not being written");
        }
        for (int at = 0; at < bytes.length; ) {
            at += file.write(ByteBuffer.wrap(bytes, at, Math.min(MAX_IO_BYTES, bytes.length - at)), position + at);
        }
    }

    void stopWriting() {
        closeQuietly(valueWriter);
        closeQuietly(keyWriter);
        valueWriter = null;
        keyWriter = null;
    }

    void delete() {
        close();
        try {
            Files.deleteIfExists(values);
            Files.deleteIfExists(keys);
        } catch (IOException e) {
            // It is listed again, and the next writer tries anew.
        }
    }

    synchronized void close() {
        closed = true;
        stopWriting();
        closeQuietly(reader);
    }

    private static void closeQuietly(@Nullable FileChannel file) {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            // What did not reach the disk fails its checksum.
        }
    }
}
