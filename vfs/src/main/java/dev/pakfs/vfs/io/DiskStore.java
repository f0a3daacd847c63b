package dev.pakfs.vfs.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.LongObjectMap;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A store in a folder, which threads and processes may share. Values are appended to {@link Segment}s, and the oldest
 * segment goes when the folder is over its limit; a value that is read shortly before that is appended again. Nothing
 * needs repair after a crash, because whatever fails its checksum is a miss.
 *
 * <p>Each further process that writes at the same time may add one segment, a thirty-second of the limit.
 */
public final class DiskStore implements Store {
    private static final int VERSION = 1;
    private static final String MARKER = "pakfs-store";
    private static final int SEGMENTS = 32;
    private static final long REFRESH_NANOS = 250_000_000;

    private final Path folder;
    private final long limit;
    private final long segmentSize;
    private final NavigableMap<String, Segment> segments = new TreeMap<>();
    // By the tag of the key. The record that was added last wins.
    private final LongObjectMap<Segment.Location> index = new LongObjectHashMap<>();
    private @Nullable Segment writing;
    private @Nullable PakfsException failure;
    // Segments whose names sort before this are the next to be deleted.
    private String evictSoonBefore = "";
    private long refreshed;
    private boolean closed;

    private DiskStore(Path folder, long limit) {
        this.folder = folder;
        this.limit = limit;
        this.segmentSize = Math.max(1, Math.min(limit / SEGMENTS, 1 << 30));
    }

    /** Makes the folder if need be, and shrinks what it holds to {@code limit} bytes. */
    public static DiskStore open(Path folder, long limit) throws PakfsException {
        var store = new DiskStore(folder, limit);
        try {
            store.initFolder();
            store.refresh();
            store.makeRoom(0);
            return store;
        } catch (IOException e) {
            store.close();
            throw PakfsException.unwritable(folder, e);
        }
    }

    /** The folder of the store of this name, unless the user says otherwise. */
    public static Path defaultFolder(String name) {
        for (String variable : List.of("XDG_CACHE_HOME", "LOCALAPPDATA")) {
            String value = System.getenv(variable);
            if (value != null && !value.isEmpty()) {
                return Path.of(value, "pakfs", name);
            }
        }
        String home = System.getenv("HOME");
        return Path.of(
                home == null || home.isEmpty() ? System.getProperty("user.home") : home, ".cache", "pakfs", name);
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        Segment.Location location = find(key);
        byte[] value = location == null ? null : location.segment().read(key, location.offset(), location.length());
        if (location != null && value != null && isEvictedSoon(location.segment())) {
            put(key, value);
        }
        return value;
    }

    /** A value over a quarter of the limit is not kept, and nothing is once a write has failed. */
    @Override
    public void put(byte[] key, byte[] value) {
        if (value.length <= limit / 4) {
            append(key, Segment.record(key, value));
        }
    }

    /** Why values are no longer kept, such as a full disk. */
    public synchronized Optional<PakfsException> failure() {
        return Optional.ofNullable(failure);
    }

    private synchronized Segment.@Nullable Location find(byte[] key) {
        Segment.Location location = index.get(Segment.tag(key));
        if (location == null && !closed && System.nanoTime() - refreshed > REFRESH_NANOS) {
            try {
                refresh();
            } catch (IOException e) {
                return null;
            }
            return index.get(Segment.tag(key));
        }
        return location;
    }

    private synchronized boolean isEvictedSoon(Segment segment) {
        return segment.name().compareTo(evictSoonBefore) < 0;
    }

    private synchronized void append(byte[] key, byte[] record) {
        if (closed || failure != null) {
            return;
        }
        // An interrupt would close the segment under the other threads.
        boolean interrupted = Thread.interrupted();
        try {
            Segment segment = writing;
            if (segment == null || !segment.hasRoom(record.length, segmentSize)) {
                segment = nextSegment(record.length);
            }
            segment.append(Segment.tag(key), record, index);
        } catch (IOException e) {
            failure = Thread.currentThread().isInterrupted() ? null : PakfsException.unwritable(folder, e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Goes on with the newest segment if nobody else does, so that short runs do not leave many small files. */
    private Segment nextSegment(int length) throws IOException {
        if (writing != null) {
            writing.stopWriting();
            writing = null;
        }
        if (!Files.isDirectory(folder)) {
            initFolder();
        }
        refresh();
        makeRoom(Math.max(segmentSize, length + Segment.KEY_ROW));
        Segment segment = segments.isEmpty() ? null : segments.lastEntry().getValue();
        while (segment == null || !segment.startWriting() || !segment.hasRoom(length, segmentSize)) {
            if (segment != null) {
                segment.stopWriting();
            }
            segment = Segment.create(folder, segments.isEmpty() ? null : segments.lastKey());
            segments.put(segment.name(), segment);
        }
        writing = segment;
        return segment;
    }

    /** Learns what other processes have added and removed. */
    private void refresh() throws IOException {
        refreshed = System.nanoTime();
        NavigableSet<String> names = new TreeSet<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                Segment.nameOf(file).ifPresent(names::add);
            }
        }
        for (Segment segment : List.copyOf(segments.values())) {
            if (!names.contains(segment.name())) {
                forget(segment).close();
            }
        }
        for (String name : names) {
            segments.computeIfAbsent(name, unknown -> new Segment(folder, name)).readNewKeys(index);
        }
    }

    private Segment forget(Segment segment) {
        segments.remove(segment.name());
        index.removeAll((tag, location) -> location.segment().equals(segment));
        return segment;
    }

    /** Deletes the oldest segments until that many more bytes fit. */
    private void makeRoom(long wanted) {
        long total = wanted;
        evictSoonBefore = "";
        for (Segment segment : List.copyOf(segments.descendingMap().values())) {
            // Small segments count for more, which bounds the number of files.
            total += Math.max(segment.bytesOnDisk(), segmentSize / 8);
            if (total > limit) {
                forget(segment).delete();
            } else if (total > limit - limit / 4 && evictSoonBefore.isEmpty()) {
                evictSoonBefore = segment.name() + "+";
            }
        }
    }

    /** Files get deleted and permissions changed here, so a folder that holds anything else is refused. */
    private void initFolder() throws IOException {
        Files.createDirectories(folder);
        Path marker = folder.resolve(MARKER);
        // The marker is looked for again: another process may have made the store during the listing.
        boolean foreign = !Files.exists(marker) && holdsForeignFiles();
        boolean marked = Files.exists(marker);
        Matcher version =
                Pattern.compile("version (\\d{1,9})\\s*").matcher(marked ? Files.readString(marker, ISO_8859_1) : "");
        if (version.matches() && Integer.parseInt(version.group(1)) > VERSION) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    folder,
                    "it is a store of version " + version.group(1) + ", and this pakfs knows version " + VERSION,
                    "Use a newer pakfs, or another folder");
        } else if (foreign && !marked) {
            throw new PakfsException(
                    PakfsException.Kind.OUTPUT,
                    folder,
                    "it holds other files, so it cannot be a store",
                    "Name a new or an empty folder");
        }
        // On Windows the user's profile, where the usual folder lies, is private already.
        PosixFileAttributeView posix = Files.getFileAttributeView(folder, PosixFileAttributeView.class);
        if (posix != null) {
            posix.setPermissions(PosixFilePermissions.fromString("rwx------"));
        }
        if (!version.matches()) {
            Files.writeString(marker, "version " + VERSION + "\n", ISO_8859_1);
        }
    }

    private boolean holdsForeignFiles() throws IOException {
        try (DirectoryStream<Path> foreign = Files.newDirectoryStream(
                folder,
                file -> Segment.nameOf(file).isEmpty() && !file.endsWith(MARKER) && !file.endsWith("lost+found"))) {
            return foreign.iterator().hasNext();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        segments.values().forEach(Segment::close);
    }
}
