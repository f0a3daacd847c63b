package dev.pakfs.iostore;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.SigningKey;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Blocks;
import dev.pakfs.vfs.read.Dispatcher;
import dev.pakfs.vfs.tree.ChunkId;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.OpenContext;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One {@code .utoc}, with its {@code .ucas} files, as a container. */
public final class IoStore implements Container {
    private static final int MAX_HEADER_BYTES = 1 << 30;

    private final Storage file;
    private final Toc toc;
    private final Partitions partitions;
    private final UnlockedToc unlocked;
    private final int[] slots;
    private final Dispatcher dispatcher;
    private final ChunkTypes types;
    private final List<SigningKey> signingKeys;

    /** Opens the files beside a {@code .utoc}. */
    public interface Companions {
        /** Opens the file named by the container's stem and this suffix, such as {@code _s1.ucas}. */
        Storage open(String suffix) throws PakfsException;
    }

    private IoStore(Storage file, Toc toc, Partitions partitions, OpenContext context) throws PakfsException {
        this.file = file;
        this.toc = toc;
        this.partitions = partitions;
        this.unlocked = UnlockedToc.of(toc, partitions, context);
        this.slots = unlocked.directory().slots();
        this.dispatcher = context.dispatcher();
        this.types = typesOf(toc);
        this.signingKeys = context.keys().signingKeys();
    }

    /** The container owns the storage, once it has opened. */
    public static IoStore open(Storage file, Companions companions, OpenContext context) throws PakfsException {
        var toc = new Toc(file, TocHeader.read(file));
        context.header().accept(header(toc));
        var partitions = new Partitions(toc, companions, context);
        try {
            var container = new IoStore(file, toc, partitions, context);
            toc.oddities().forEach(oddity -> context.warn(file.name(), oddity));
            int badRows = container.unlocked.directory().badRows();
            if (badRows > 0) {
                context.warn(
                        file.name(),
                        "its directory index has no chunk or no name for " + badRows
                                + " of its files, so those are left out.");
            }
            if (container.hasUnknownHeader()) {
                context.warn(
                        file.name(), "its container header is of an unknown version, so dependency data is missing.");
            }
            return container;
        } catch (PakfsException e) {
            partitions.close();
            throw e;
        }
    }

    private static Header header(Toc toc) {
        TocHeader header = toc.header();
        String version = String.valueOf(header.version().number());
        return new Header("iostore", version, toc.codecs(), header.cipher(), header.keyGuid());
    }

    /** Whether the chunk is a package, as opposed to the bookkeeping and shaders that never have a path. */
    public boolean isPackage(int entry) {
        return types.isPackage(chunkId(entry));
    }

    public ChunkTypes types() {
        return types;
    }

    public long containerId() {
        return toc.header().containerId();
    }

    /** Reads the container header. Empty if there is none, as in {@code global.utoc}, or its version is unknown. */
    public Optional<ContainerHeader> containerHeader() throws PakfsException {
        int slot = toc.find(types.containerHeader(containerId()));
        if (slot < 0 || hasUnknownHeader()) {
            return Optional.empty();
        }
        try (Content header = new IoChunk(toc, partitions, unlocked.key(), slot).open(dispatcher)) {
            byte[] bytes = header.bytes(0, (int) Math.min(header.size(), MAX_HEADER_BYTES));
            return Optional.of(new ContainerHeader(
                    new ByteReader(bytes, problem -> toc.damaged("bad container header: " + problem)), containerId()));
        }
    }

    /** The type of the header's own chunk tells the numbering. Mod tools write UE5 chunks into a UE4 table of contents with
     * no header, which a chunk of type 1 gives away: UE4 never writes that type. Otherwise the version is the best guess. */
    static ChunkTypes typesOf(Toc toc) {
        for (ChunkTypes types : ChunkTypes.values()) {
            if (toc.find(types.containerHeader(toc.header().containerId())) >= 0) {
                return types;
            }
        }
        boolean hasUe5Package =
                IntStream.range(0, toc.chunkCount()).anyMatch(slot -> ChunkTypes.UE5.isPackage(toc.id(slot)));
        return hasUe5Package ? ChunkTypes.UE5 : ChunkTypes.usualFor(toc.header().version());
    }

    /** Whether the container has a directory index that gave no paths. */
    public boolean hasLostNames() {
        return toc.hasDirectoryIndex() && (slots.length == 0 || !names().hasPath(0));
    }

    private boolean hasUnknownHeader() {
        long containerId = toc.header().containerId();
        int slot = toc.find(types.containerHeader(containerId));
        if (slot < 0 || !unlocked.confirmed()) {
            return false;
        }
        try (Content header = new IoChunk(toc, partitions, unlocked.key(), slot).open(dispatcher)) {
            return header.size() < 8 || !ContainerHeader.isKnown(header.bytes(0, 8), containerId);
        } catch (PakfsException e) {
            // No file needs the header; verify reports that it cannot be read.
            return false;
        }
    }

    @Override
    public Header header() {
        return header(toc);
    }

    @Override
    public Addressing addressing() {
        return Addressing.CHUNK_ID;
    }

    @Override
    public EntryNames names() {
        return unlocked.directory().names();
    }

    @Override
    public String placeholder(int entry) {
        return ChunkId.FOLDER + chunkId(entry);
    }

    @Override
    public ChunkId chunkId(int entry) {
        return toc.id(slots[entry]);
    }

    @Override
    public long size(int entry) {
        return toc.range(slots[entry]).length();
    }

    @Override
    public long storedSize(int entry) {
        return chunk(entry).storedSize();
    }

    @Override
    public Codec codec(int entry) {
        return chunk(entry).codec();
    }

    @Override
    public long modified(int entry) {
        return file.modified();
    }

    @Override
    public Content open(int entry) throws PakfsException {
        return chunk(entry).open(dispatcher);
    }

    @Override
    public Assurance verify(int entry) throws PakfsException {
        return chunk(entry).verify(dispatcher)
                ? Assurance.HASH_MATCHES
                : unlocked.confirmed() ? Assurance.NO_HASH : Assurance.KEY_UNCONFIRMED;
    }

    @Override
    public Optional<Blocks> blocks(int entry) {
        IoChunk chunk = chunk(entry);
        return chunk.size() > 0 && chunk.isInTable() ? Optional.of(chunk) : Optional.empty();
    }

    @Override
    public long dataOrder(int entry) {
        return toc.range(slots[entry]).offset();
    }

    @Override
    public Optional<AesKey> key() {
        return Optional.ofNullable(unlocked.key());
    }

    /** The layout for writing another container like this one, such as its patch. */
    public IoStoreWriter.Layout layout() {
        TocVersion version = toc.header().version();
        long partitionSize = toc.header().partitionSize();
        return new IoStoreWriter.Layout(
                version,
                partitionSize > 0 ? partitionSize : IoStoreWriter.Layout.ONE_PARTITION,
                version.has(TocVersion.Feature.DIRECTORY_INDEX));
    }

    public int blockSize() {
        return toc.header().blockSize();
    }

    public boolean isSigned() {
        return toc.header().has(TocHeader.SIGNED);
    }

    @Override
    public SignatureCheck verifySignature() throws PakfsException {
        if (!isSigned()) {
            return SignatureCheck.UNSIGNED;
        }
        TocSignature signature = toc.signature();
        if (!signingKeys.isEmpty()
                && signature.signer(toc.headerBytes(), signingKeys).isEmpty()) {
            throw PakfsException.wrongSignature(file.name());
        }
        signature.verifyBlocks(toc, partitions);
        return signingKeys.isEmpty() ? SignatureCheck.HASHES_MATCH : SignatureCheck.VALID;
    }

    /** Reads the stored hashes of all entries at once. They may be of either algorithm, or zeros. */
    public IntFunction<byte[]> storedHashes() throws PakfsException {
        IntFunction<byte[]> bySlot = toc.hashes();
        return entry -> bySlot.apply(slots[entry]);
    }

    private IoChunk chunk(int entry) {
        return new IoChunk(toc, partitions, unlocked.key(), slots[entry]);
    }

    @Override
    public void close() {
        partitions.close();
        file.close();
    }
}
