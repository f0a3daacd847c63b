package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.iostore.ChunkHash;
import dev.pakfs.iostore.ContainerHeaderWriter;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.PackContext;
import dev.pakfs.vfs.io.OutputFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.write.WriteOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One container that is ready to be written: a pak, or an IoStore container with the pak that the engine finds it by.
 *
 * @param output the {@code .pak} or the {@code .utoc}
 * @param header null exactly if the format has no IoStore
 * @param key needed if the format has a lock
 */
public record ContainerPlan(
        Path output,
        ContainerFormat format,
        CompressionSettings recipe,
        List<PlannedFile> parcels,
        List<String> deletions,
        @Nullable ContainerHeaderWriter header,
        @Nullable AesKey key) {

    /**
     * What writing it took.
     *
     * @param sizes the bytes of data for each parcel; 0 for one that shares another's
     */
    public record Receipt(Map<BuildFile, Long> sizes, BlockCounts blocks) {}

    public static ContainerPlan plan(
            Path output,
            ContainerFormat format,
            CompressionSettings recipe,
            @Nullable AesKey key,
            PackInput cargo,
            int threads)
            throws PakfsException {
        for (String path : Stream.concat(cargo.items().stream().map(item -> item.path), cargo.deletions().stream())
                .toList()) {
            if (path.startsWith(".hashes/")) {
                throw new PakfsException(
                        PakfsException.Kind.UNSUPPORTED,
                        path,
                        "its pak stores no name for this file, so it cannot go into another",
                        "Use a build that has its directory index");
            }
        }
        ContainerFormat.Chunks chunks = format.ioStore();
        if (chunks == null) {
            ChunkAssignment.checkFitForPak(cargo.items());
        }
        ChunkAssignment placement =
                chunks == null ? null : new ChunkAssignment(cargo.items(), cargo.builds(), chunks.header(), threads);
        List<PlannedFile> parcels = new ArrayList<>();
        for (BuildFile item : cargo.items()) {
            ChunkId id = placement == null ? null : placement.idOf(item);
            boolean mapped = (id != null && chunks != null)
                    ? chunks.header().types().isMemoryMapped(id)
                    : PakWriter.isMemoryMapped(item.path);
            boolean named = id != null || PakWriter.canName(format.pak().version(), recipe.codec());
            parcels.add(new PlannedFile(
                    item,
                    id,
                    !mapped && named && cargo.compresses().test(item),
                    cargo.encrypts().test(item)));
        }
        return new ContainerPlan(
                output, format, recipe, parcels, cargo.deletions(), placement == null ? null : placement.header(), key);
    }

    Path pak() {
        String name = String.valueOf(output.getFileName());
        return header == null ? output : output.resolveSibling(name.substring(0, name.lastIndexOf('.')) + ".pak");
    }

    /** A second pak of the same priority, for {@link #deletionsApart}. */
    Path removalsPak() {
        return output.resolveSibling(
                String.valueOf(pak().getFileName()).replaceFirst("(?i)((_\\d+)?_P)?\\.pak$", "-Removals$0"));
    }

    /** Those where a file became a folder, or a folder a file. One index must not have a name as both. */
    List<String> deletionsApart() {
        NavigableSet<String> files = new TreeSet<>();
        if (!deletions.isEmpty()) {
            parcels.forEach(parcel -> files.add(Names.fold(parcel.item().path)));
        }
        return deletions.stream()
                .filter(path -> clashes(Names.fold(path), files))
                .toList();
    }

    private static boolean clashes(String path, NavigableSet<String> files) {
        return requireNonNullElse(files.ceiling(path + "/"), "").startsWith(path + "/")
                || IntStream.range(0, path.length())
                        .anyMatch(at -> path.charAt(at) == '/' && files.contains(path.substring(0, at)));
    }

    /** {@code real} is false for a trial, which only counts bytes. */
    public Receipt write(OutputFile.Opener opener, PackContext shop, boolean real) throws PakfsException {
        Compressor compressor = Compressor.of(recipe.codec(), recipe.level());
        var store = new BlockStore(shop.store(), compressor, recipe.level(), secret());
        String mountPoint = format.mountPointOver(namedPaths());
        int prefix = ContainerFormat.prefixOf(mountPoint).length();
        WriteOptions plain = WriteOptions.DEFAULT
                .withMountPoint(mountPoint)
                .withCompressor(compressor)
                .withBlockSize(recipe.blockSize());
        ContainerFormat.Chunks chunks = format.ioStore();
        boolean wantsParts =
                chunks != null && ChunkHash.usualFor(chunks.layout().version()) == ChunkHash.BLAKE3;
        Map<BuildFile, Long> sizes = new HashMap<>();
        try (PackContext.Stage stage = shop.meter()
                        .start(
                                "pack",
                                parcels.stream()
                                        .mapToLong(parcel -> parcel.item().size)
                                        .sum());
                var pak = new PakWriter(pak(), format.pak(), pakOptions(plain), opener);
                IoStoreWriter toc = chunks == null
                        ? null
                        : new IoStoreWriter(
                                output, chunks.layout(), tocOptions(plain, chunks), requireNonNull(header), opener);
                var encoding =
                        new BlockPipeline(parcels, recipe, store, real, wantsParts, shop.threads(), stage.bytes())) {
            for (PlannedFile parcel : parcels) {
                BuildFile item = parcel.item();
                long before = pak.dataSize() + (toc == null ? 0 : toc.dataSize());
                if (toc == null || parcel.chunkId() == null) {
                    pak.add(item.path.substring(prefix), encoding.next(parcel), parcel.encrypt());
                } else {
                    byte[] hash = toc.add(
                            parcel.chunkId(),
                            item.isNameless() ? null : item.path.substring(prefix),
                            encoding.next(parcel));
                    checkAgainstSource(item, hash);
                }
                sizes.put(item, pak.dataSize() + (toc == null ? 0 : toc.dataSize()) - before);
            }
            List<String> apart = deletionsApart();
            for (String path : deletions) {
                if (!apart.contains(path)) {
                    pak.delete(path.substring(prefix));
                }
            }
            if (!apart.isEmpty()) {
                try (var second = new PakWriter(removalsPak(), format.pak(), pakOptions(plain), opener)) {
                    for (String path : apart) {
                        second.delete(path.substring(prefix));
                    }
                    second.commit();
                }
            }
            if (toc != null) {
                toc.commit();
            }
            pak.commit();
            return new Receipt(sizes, new BlockCounts(store.misses(), store.hits(), encoding.copied()));
        }
    }

    /** What a user should know of the codec. */
    public void noteCodec(BlockCounts blocks, Consumer<String> notes) {
        long fresh = blocks.compressed() + blocks.fromStore();
        if (fresh > 0 && format.codecs().indexOf(Codec.OODLE) == 0) {
            notes.accept("there is no Oodle encoder, so new data is Zlib, which every engine reads.");
        }
    }

    /** A chunk that decodes to other bytes than its hash says must not get a fresh one. */
    private static void checkAgainstSource(BuildFile item, byte[] hash) throws PakfsException {
        try {
            if (item.part.isIoStore()
                    && !Arrays.equals(hash, item.part.storedHash(item.source().index()))) {
                item.source().verify();
            }
        } catch (PakfsException e) {
            throw item.failed(e);
        }
    }

    private List<String> namedPaths() {
        List<String> paths = new ArrayList<>(deletions);
        parcels.stream()
                .map(PlannedFile::item)
                .filter(item -> !item.isNameless())
                .forEach(item -> paths.add(item.path));
        return paths;
    }

    private @Nullable AesKey secret() {
        return key != null
                ? key
                : parcels.stream()
                        .map(parcel -> parcel.item().part)
                        .distinct()
                        .flatMap(part -> part.container().key().stream())
                        .findFirst()
                        .orElse(null);
    }

    /** The pak names the key even if it is empty, since the engine opens the IoStore container with the pak's. */
    private WriteOptions pakOptions(WriteOptions plain) {
        PakVersion version = format.pak().version();
        WriteOptions options = PakWriter.canName(version, recipe.codec()) ? plain : plain.withCodec(Codec.NONE);
        return locked(options, version.has(PakVersion.Feature.CIPHER_CHOICE));
    }

    private WriteOptions tocOptions(WriteOptions plain, ContainerFormat.Chunks chunks) {
        return chunks.encrypted()
                ? locked(plain, chunks.layout().version().has(TocVersion.Feature.CIPHER_CHOICE))
                : plain;
    }

    private WriteOptions locked(WriteOptions options, boolean hasChoice) {
        ContainerFormat.Lock lock = format.lock();
        return lock == null
                ? options
                : options.withKey(hasChoice ? lock.cipher() : CipherMode.ECB, requireNonNull(key), lock.guid());
    }
}
