package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.iostore.ChunkHash;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.patch.convert.ConvertedPackages;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.vfs.io.OutputFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.ContainerFiles;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Names;
import dev.pakfs.vfs.write.WriteOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One container that is ready to be written: a pak, or an IoStore container with the pak that the engine finds it by. */
public final class ContainerPlan {
    private final Path output;
    private final PackSettings settings;
    private final ContainerFormat format;
    private final PackInput input;
    private final JobContext context;
    private final @Nullable ChunkAssignment chunks;
    private final List<PlannedFile> files = new ArrayList<>();
    private final Set<String> clashingDeletions;

    /**
     * What writing the container took.
     *
     * @param dataSizes the bytes of data for each of the input's files; 0 for one that shares another's
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Receipt(PackInput input, long[] dataSizes, BlockCounts blocks) {
        int sharedFiles() {
            return (int) IntStream.range(0, dataSizes.length)
                    .filter(i -> dataSizes[i] == 0 && input.files().get(i).size() > 0)
                    .count();
        }
    }

    /** Refuses what the format cannot hold. {@code output} is the {@code .pak} or the {@code .utoc}. */
    public ContainerPlan(Path output, PackSettings settings, PackInput input, JobContext context)
            throws PakfsException {
        this.output = output;
        this.settings = settings;
        this.format = settings.format();
        this.input = input;
        this.context = context;
        Optional<String> unnamed =
                input.paths().filter(path -> path.startsWith(".hashes/")).findFirst();
        if (unnamed.isPresent()) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    unnamed.get(),
                    "its pak stores no name for this file, so it cannot go into another",
                    "Use a build that has its directory index");
        }
        ContainerFormat.IoStoreFormat ioStore = format.ioStore();
        this.chunks = ioStore == null ? null : new ChunkAssignment(input, ioStore.header(), context.threads());
        boolean pakCompresses =
                PakWriter.canName(format.pak().version(), settings.compression().codec());
        for (BuildFile file : input.files()) {
            if (chunks == null) {
                checkFitForPak(file);
            }
            ChunkId id = chunks == null ? null : chunks.idOf(file);
            boolean compressible = (id != null && ioStore != null)
                    ? !ioStore.header().types().isMemoryMapped(id)
                    : pakCompresses && !PakWriter.isMemoryMapped(file.path());
            files.add(new PlannedFile(
                    input.storedCopy().apply(file),
                    id,
                    compressible && input.compresses().test(file),
                    input.encrypts().test(file)));
        }
        this.clashingDeletions = clashingDeletions(input);
    }

    private static void checkFitForPak(BuildFile file) throws PakfsException {
        if (file.isNameless()) {
            throw file.refusal("it is a chunk with no name, which a pak cannot hold", "Write a .utoc");
        }
    }

    /** The deletions that need a second pak, because one index cannot hold a name as both file and folder. */
    private static Set<String> clashingDeletions(PackInput input) {
        NavigableSet<String> paths = new TreeSet<>();
        if (!input.deletions().isEmpty()) {
            input.files().forEach(file -> paths.add(Names.fold(file.path())));
        }
        return input.deletions().stream()
                .filter(path -> isFolderOfOrBelow(Names.fold(path), paths))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static boolean isFolderOfOrBelow(String path, NavigableSet<String> files) {
        return requireNonNullElse(files.ceiling(path + "/"), "").startsWith(path + "/")
                || IntStream.range(0, path.length())
                        .anyMatch(at -> path.charAt(at) == '/' && files.contains(path.substring(0, at)));
    }

    public Path output() {
        return output;
    }

    public ContainerFormat format() {
        return format;
    }

    public PackInput input() {
        return input;
    }

    public @Nullable AesKey key() {
        return settings.key();
    }

    /** Writes the container into the hidden folder of the outputs, which the caller commits. */
    public Receipt write(PendingOutputs outputs) throws PakfsException {
        outputs.check(output);
        outputs.check(pak());
        if (Files.exists(removalsPak()) && clashingDeletions.isEmpty()) {
            throw PakfsException.output(
                    removalsPak(), "it belongs to an earlier output of this name, and would hide files", "Remove it");
        }
        for (Path file : indexFiles()) {
            Path sig = file.resolveSibling(
                    ContainerFiles.stem(String.valueOf(file.getFileName())) + ContainerFiles.SIGNATURE);
            // It is not removed, because modders put a copy of the game's own there on purpose.
            if (settings.signing() == null && Files.exists(sig)) {
                context.notes()
                        .accept(sig + " was there before, and does not match the new pak. Remove it, or pass --sign.");
            }
        }
        outputs.begin(output);
        Receipt receipt = write(outputs::open, true);
        if (receipt.blocks.compressed() + receipt.blocks.fromStore() > 0
                && format.codecs().indexOf(Codec.OODLE) == 0) {
            context.notes().accept("there is no Oodle encoder, so new data is Zlib, which every engine reads.");
        }
        return receipt;
    }

    /** Packs the container only to learn its size. */
    public Receipt measure(SizeOnlyOutputs outputs) throws PakfsException {
        // A container that is really written has passed the whole PackageCheck.
        for (BuildFile file : chunks == null ? input.files() : List.<BuildFile>of()) {
            PackageCheck.refuseZenInPak(file);
        }
        return write(outputs, false);
    }

    /** The paks and the {@code .utoc} that the container is opened by. */
    public List<Path> indexFiles() {
        return Stream.of(output, pak(), clashingDeletions.isEmpty() ? pak() : removalsPak())
                .distinct()
                .toList();
    }

    private Path pak() {
        String name = String.valueOf(output.getFileName());
        return chunks == null ? output : output.resolveSibling(ContainerFiles.stem(name) + ContainerFiles.PAK);
    }

    /** The pak for the {@link #clashingDeletions}. Its name gives it the priority of the first. */
    private Path removalsPak() {
        return output.resolveSibling(
                String.valueOf(pak().getFileName()).replaceFirst("(?i)((_\\d+)?_P)?\\.pak$", "-Removals$0"));
    }

    private Receipt write(OutputFile.Opener opener, boolean verifiesSources) throws PakfsException {
        CompressionSettings compression = settings.compression();
        Compressor compressor = Compressor.of(compression.codec(), compression.level());
        var store = new BlockStore(context.store(), compressor, compression.level(), blockStoreKey());
        String mountPoint = MountPoints.widened(format.mountPoint(), input.paths());
        int prefix = MountPoints.prefixOf(mountPoint).length();
        WriteOptions plain = WriteOptions.DEFAULT
                .withMountPoint(mountPoint)
                .withCompressor(compressor)
                .withBlockSize(compression.blockSize())
                .withShipping(settings.alignment(), settings.signing());
        ContainerFormat.IoStoreFormat ioStore = format.ioStore();
        boolean hashesWithBlake3 =
                ioStore != null && ChunkHash.usualFor(ioStore.layout().version()) == ChunkHash.BLAKE3;
        long[] dataSizes = new long[files.size()];
        var sourceHashes = new SourceChunkHashes();
        try (JobContext.Task task = context.meter()
                        .start(
                                "pack",
                                input.files().stream()
                                        .mapToLong(BuildFile::size)
                                        .sum());
                var pak = new PakWriter(pak(), format.pak(), settings.pakOptions(plain), opener);
                IoStoreWriter toc = ioStore == null || chunks == null
                        ? null
                        : new IoStoreWriter(
                                output, ioStore.layout(), settings.tocOptions(plain), chunks.header(), opener);
                var blocks = new BlockPipeline(
                        files,
                        compression,
                        store,
                        verifiesSources,
                        hashesWithBlake3,
                        context.threads(),
                        task.bytesDone())) {
            for (int i = 0; i < files.size(); i++) {
                PlannedFile planned = files.get(i);
                BuildFile file = input.files().get(i);
                long before = pak.dataSize() + (toc == null ? 0 : toc.dataSize());
                if (toc == null || planned.chunkId() == null) {
                    pak.add(file.path().substring(prefix), blocks.next(planned), planned.encrypt());
                } else {
                    String path = file.isNameless() ? null : file.path().substring(prefix);
                    sourceHashes.check(planned.file(), toc.add(planned.chunkId(), path, blocks.next(planned)));
                }
                dataSizes[i] = pak.dataSize() + (toc == null ? 0 : toc.dataSize()) - before;
            }
            try (PakWriter removals = clashingDeletions.isEmpty()
                    ? null
                    : new PakWriter(removalsPak(), format.pak(), settings.pakOptions(plain), opener)) {
                for (String path : input.deletions()) {
                    (removals != null && clashingDeletions.contains(path) ? removals : pak)
                            .delete(path.substring(prefix));
                }
                if (removals != null) {
                    removals.commit();
                }
            }
            if (toc != null) {
                toc.commit();
            }
            pak.commit();
            return new Receipt(input, dataSizes, new BlockCounts(store.misses(), store.hits(), blocks.copied()));
        }
    }

    /** The key of the output or else of a source, so that the block store holds no encrypted content in the clear. */
    private @Nullable AesKey blockStoreKey() {
        return settings.key() != null
                ? settings.key()
                : input.files().stream()
                        .flatMap(file -> ConvertedPackages.sourceOf(file).layer().container().key().stream())
                        .findFirst()
                        .orElse(null);
    }

    /** Keeps a chunk that decodes to other bytes than its stored hash says from getting a fresh hash. */
    private static final class SourceChunkHashes {
        private final IdentityHashMap<IoStore, IntFunction<byte[]>> stored = new IdentityHashMap<>();

        void check(BuildFile file, byte[] writtenHash) throws PakfsException {
            Entry entry = file.entry();
            try {
                if (entry.layer().container() instanceof IoStore store) {
                    if (!stored.containsKey(store)) {
                        stored.put(store, store.storedHashes());
                    }
                    // The two may differ only in their algorithm, which verifying tells.
                    if (!Arrays.equals(
                            writtenHash, requireNonNull(stored.get(store)).apply(entry.index()))) {
                        entry.verify();
                    }
                }
            } catch (PakfsException e) {
                throw e.reading(file.path());
            }
        }
    }
}
