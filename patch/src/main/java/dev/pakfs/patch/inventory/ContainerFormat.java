package dev.pakfs.patch.inventory;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.Blake3;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Encryption;
import dev.pakfs.codec.KeyedHash;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.pak.Pak;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.patch.pack.EngineFormats;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Names;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a build is packed, as far as a container that is to go with it must know.
 *
 * @param ioStore null for a build of paks alone
 * @param codecs those that it uses, the main one first
 * @param lock null if nothing is encrypted
 */
public record ContainerFormat(
        PakWriter.Layout pak,
        @Nullable Chunks ioStore,
        List<Codec> codecs,
        int blockSize,
        String mountPoint,
        @Nullable Lock lock,
        boolean signed) {

    static final int USUAL_BLOCK = 1 << 16;
    static final int MAX_BLOCK = 8 << 20;
    public static final String ROOT = "../../../";

    /** The IoStore half. */
    public record Chunks(IoStoreWriter.Layout layout, ContainerHeader.Form header, boolean encrypted) {}

    /** {@code keyCheck} tells the right key from others, and gives nothing of it away. */
    public record Lock(CipherMode cipher, KeyGuid guid, long keyCheck) {
        public static Lock of(CipherMode cipher, KeyGuid guid, AesKey key) {
            return new Lock(cipher, guid, ByteReader.i64(new KeyedHash(key, "pakfs key check").finish(Long.BYTES), 0));
        }

        public Optional<AesKey> keyIn(KeyRing keys) {
            return keys.toTry(guid).stream()
                    .filter(key -> equals(of(cipher, guid, key)))
                    .findFirst();
        }
    }

    /** Whole subtrees of BLAKE3 need a power of two, and a block entry has 24 bits for the size. */
    public static boolean isBlockSize(long size) {
        return Long.bitCount(size) == 1 && size >= Blake3.LEAF && size <= MAX_BLOCK;
    }

    public static ContainerFormat of(EngineFormats engine, boolean withIoStore) {
        Chunks chunks = withIoStore
                ? new Chunks(IoStoreWriter.Layout.of(engine.toc()), ContainerHeader.Form.of(engine.header()), false)
                : null;
        return new ContainerFormat(
                new PakWriter.Layout(engine.pak(), false, false, true),
                chunks,
                List.of(Codec.ZLIB),
                USUAL_BLOCK,
                ROOT,
                null,
                false);
    }

    /** That of the main containers among some parts of an open build. Empty if all are loose. */
    static Optional<ContainerFormat> of(List<InventoryLayer> parts) throws PakfsException {
        List<InventoryLayer> ranked = InventoryLayer.mainFirst(parts);
        if (ranked.isEmpty()) {
            return Optional.empty();
        }
        Pak pak = null;
        Chunks chunks = null;
        Lock lock = null;
        Set<Codec> codecs = new LinkedHashSet<>();
        boolean signed = false;
        int blockSize = 0;
        for (InventoryLayer part : ranked) {
            Container container = part.container();
            Container.Header header = container.header();
            boolean isModel = false;
            if (container instanceof IoStore store) {
                signed |= store.isSigned();
                if (chunks == null) {
                    isModel = true;
                    chunks = chunksOf(part, store);
                    blockSize = store.blockSize();
                }
            } else if (container instanceof Pak other) {
                signed |= part.hasSignatureFile();
                isModel = pak == null;
                pak = isModel ? other : pak;
                blockSize = blockSize == 0 ? other.blockSize().orElse(0) : blockSize;
            }
            if (isModel && lock == null && header.cipher() != CipherMode.NONE) {
                lock = Lock.of(
                        header.cipher(),
                        header.keyGuid(),
                        container.key().orElseThrow(() -> container.missingKey().orElseThrow()));
            }
            header.codecs().stream().filter(Codec::isKnown).forEach(codecs::add);
        }
        codecs.remove(Codec.NONE);
        // An empty pak's mount point is often a bare slash, where the game never looks.
        String mountPoint = ranked.get(0).container().names().mountPoint();
        return Optional.of(new ContainerFormat(
                pak != null ? pak.layout() : companionOf(requireNonNull(chunks)),
                chunks,
                List.copyOf(codecs),
                isBlockSize(blockSize) ? blockSize : USUAL_BLOCK,
                mountPoint.length() <= 1 ? ROOT : mountPoint,
                lock,
                signed));
    }

    private static Chunks chunksOf(InventoryLayer part, IoStore store) throws PakfsException {
        IoStoreWriter.Layout layout = store.layout();
        return new Chunks(
                layout,
                part.header().map(ContainerHeader::form).orElse(ContainerHeader.Form.usualFor(layout.version())),
                store.key().isPresent());
    }

    private static PakWriter.Layout companionOf(Chunks chunks) {
        boolean newest = chunks.layout.version().has(TocVersion.Feature.CIPHER_CHOICE);
        return new PakWriter.Layout(newest ? PakVersion.V15 : PakVersion.V11, chunks.encrypted, chunks.encrypted, true);
    }

    /** Without partitions, if a file might not fit in one. */
    public ContainerFormat withRoomFor(List<BuildFile> items) {
        if (ioStore == null
                || items.stream().allMatch(item -> Encryption.padded(item.size) <= ioStore.layout.partitionSize())) {
            return this;
        }
        var whole = new Chunks(
                IoStoreWriter.Layout.of(ioStore.layout.version().number()), ioStore.header, ioStore.encrypted);
        return new ContainerFormat(pak, whole, codecs, blockSize, mountPoint, lock, signed);
    }

    /** What new data gets. There is no encoder for Oodle, and every engine reads Zlib. */
    public Codec writableCodec() {
        return codecs.isEmpty() ? Codec.NONE : codecs.get(0) == Codec.OODLE ? Codec.ZLIB : codecs.get(0);
    }

    /** This one's mount point, cut back until all the paths lie below it. */
    public String mountPointOver(Collection<String> paths) {
        String mount = mountPoint.replace('\\', '/');
        mount += mount.endsWith("/") ? "" : "/";
        for (String path : paths) {
            while (!isBelow(mount, path)) {
                mount = mount.substring(0, mount.lastIndexOf('/', mount.length() - 2) + 1);
            }
        }
        return mount.length() <= 1 ? ROOT : mount;
    }

    /** What a mount point puts in front of its entries' paths in the tree. */
    public static String prefixOf(String mountPoint) {
        String folder = Names.normalize(mountPoint);
        return folder.isEmpty() ? "" : folder + "/";
    }

    public static boolean isBelow(String mountPoint, String path) {
        return mountPoint.equals(ROOT) || Names.fold(path).startsWith(Names.fold(prefixOf(mountPoint)));
    }

    /** Such as "pak 11, IoStore 8". */
    public String versions() {
        return "pak " + pak.version()
                + (ioStore == null
                        ? ""
                        : ", IoStore " + ioStore.layout.version().number());
    }
}
