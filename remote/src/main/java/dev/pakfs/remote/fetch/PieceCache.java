package dev.pakfs.remote.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pakfs.vfs.io.DiskStore;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.PendingFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Pieces as they are stored, on disk. The latest stay in memory too, since most are read in several parts. */
public final class PieceCache implements AutoCloseable {
    private static final long DEFAULT_DISK_SIZE = 20L << 30;
    private static final long MEMORY = 48 << 20;
    private static final int OVERHEAD = 128;
    private static final String LIMIT_FILE = "limit";

    private final @Nullable DiskStore disk;
    private final long limit;
    private final Consumer<String> warnings;
    private final AtomicBoolean warned = new AtomicBoolean();
    // The JDK's LRU map, because a full Caffeine cache rejects new entries and so drops most pieces that are read
    // ahead.
    private final Map<ByteBuffer, byte[]> recent = new LinkedHashMap<>(16, 0.75f, true);
    private long recentBytes;

    private PieceCache(@Nullable DiskStore disk, long limit, Consumer<String> warnings) {
        this.disk = disk;
        this.limit = limit;
        this.warnings = warnings;
    }

    public static PieceCache inMemory() {
        return new PieceCache(null, MEMORY, line -> {});
    }

    /** If the default folder cannot be used, this warns and caches in memory only. */
    public static PieceCache open(@Nullable Path chosen, OptionalLong size, boolean offline, Consumer<String> warnings)
            throws PakfsException {
        Path folder = chosen == null ? DiskStore.defaultFolder("remote") : chosen;
        Path limitFile = folder.resolve(LIMIT_FILE);
        long remembered = rememberedLimit(limitFile);
        long limit = size.orElse(remembered);
        if (limit == 0) {
            return inMemory();
        }
        try {
            var cache = new PieceCache(DiskStore.open(folder, limit), limit, warnings);
            if (limit != remembered) {
                cache.remember(limitFile);
            }
            return cache;
        } catch (PakfsException e) {
            if (chosen != null || offline) {
                throw e;
            }
            warnings.accept(e.or("name another with --cache-dir").getMessage() + " Going on without a disk cache.");
            return inMemory();
        }
    }

    /** The folder remembers its limit, so that a command without the option does not shrink a large cache. */
    private static long rememberedLimit(Path file) {
        try {
            return Math.max(1, Long.parseLong(Files.readString(file, ISO_8859_1).strip()));
        } catch (IOException | NumberFormatException e) {
            return DEFAULT_DISK_SIZE;
        }
    }

    private void remember(Path file) {
        try (var pending = new PendingFile(file)) {
            pending.write(0, (limit + "\n").getBytes(ISO_8859_1));
            pending.commit();
        } catch (PakfsException e) {
            warnings.accept(e.getMessage());
        }
    }

    /** How many bytes can be preloaded before the first of them would be evicted. */
    long preloadBudget() {
        return limit / 4 * 3;
    }

    byte @Nullable [] get(Piece piece) {
        byte[] bytes = inMemory(piece);
        if (bytes == null && (bytes = load(piece.keyBytes())) != null) {
            keep(piece, bytes);
        }
        return bytes != null && bytes.length == piece.length() ? bytes : null;
    }

    synchronized byte @Nullable [] inMemory(Piece piece) {
        return recent.get(piece.key());
    }

    void put(Piece piece, byte[] bytes) {
        keep(piece, bytes);
        save(piece.keyBytes(), bytes);
    }

    public byte @Nullable [] load(byte[] key) {
        return disk == null ? null : disk.get(key);
    }

    public void save(byte[] key, byte[] bytes) {
        if (disk != null) {
            disk.put(key, bytes);
            if (disk.failure().isPresent() && !warned.getAndSet(true)) {
                warnings.accept(disk.failure().get().getMessage() + " Until then nothing more is cached.");
            }
        }
    }

    private synchronized void keep(Piece piece, byte[] bytes) {
        if (recent.putIfAbsent(piece.key(), bytes) == null) {
            recentBytes += bytes.length + OVERHEAD;
        }
        for (Iterator<byte[]> oldest = recent.values().iterator(); recentBytes > MEMORY; oldest.remove()) {
            recentBytes -= oldest.next().length + OVERHEAD;
        }
    }

    @Override
    public void close() {
        if (disk != null) {
            disk.close();
        }
    }
}
