package dev.pakfs.remote.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pakfs.remote.RemoteOptions;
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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Pieces as they are stored, on disk. The latest stay in memory too, since most are read in several parts. */
public final class PieceCache implements AutoCloseable {
    private static final long MEMORY = 48 << 20;
    private static final int OVERHEAD = 128;
    private static final String LIMIT_FILE = "limit";

    private final @Nullable DiskStore disk;
    private final long limit;
    private final Consumer<String> warnings;
    private final AtomicBoolean warned = new AtomicBoolean();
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

    /** A folder that the user did not choose may fail: then it goes on without. */
    public static PieceCache open(RemoteOptions options, Consumer<String> warnings) throws PakfsException {
        Path folder = options.cacheFolder() == null ? DiskStore.defaultFolder("remote") : options.cacheFolder();
        Path limitFile = folder.resolve(LIMIT_FILE);
        long remembered = rememberedLimit(limitFile);
        long limit = options.cacheSize().orElse(remembered);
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
            if (options.cacheFolder() != null || options.offline()) {
                throw e;
            }
            warnings.accept(e.or("name another with --cache-dir").getMessage() + " Going on without a disk cache.");
            return inMemory();
        }
    }

    /** Or else any command without the option would shrink a large cache. */
    private static long rememberedLimit(Path file) {
        try {
            return Math.max(1, Long.parseLong(Files.readString(file, ISO_8859_1).strip()));
        } catch (IOException | NumberFormatException e) {
            return RemoteOptions.DEFAULT_CACHE_SIZE;
        }
    }

    private void remember(Path file) {
        try (var pending = new PendingFile(file)) {
            pending.write(0, (limit + "\n").getBytes(ISO_8859_1));
            pending.commit();
        } catch (PakfsException e) {
            warnings.accept(String.valueOf(e.getMessage()));
        }
    }

    /** How much can be fetched ahead without pushing out its own start. */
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
            disk.failure()
                    .filter(failure -> !warned.getAndSet(true))
                    .ifPresent(
                            failure -> warnings.accept(failure.getMessage() + " Until then nothing more is cached."));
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
