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
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Layer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How some containers are packed, as far as a new container that goes with them must know.
 *
 * @param ioStore null for paks alone
 * @param codecs the codecs in use, the main one first
 * @param key null if nothing is encrypted
 */
public record ContainerFormat(
        PakWriter.Layout pak,
        @Nullable IoStoreFormat ioStore,
        List<Codec> codecs,
        int blockSize,
        String mountPoint,
        @Nullable KeyReference key,
        boolean signed) {

    public static final int DEFAULT_BLOCK_SIZE = 1 << 16;
    /** The mount point that stands for the root of the staged build. */
    public static final String ROOT = "../../../";

    private static final int MAX_BLOCK_SIZE = 8 << 20;

    /** The settings of the {@code .utoc} and its container header. */
    public record IoStoreFormat(IoStoreWriter.Layout layout, ContainerHeader.Form header, boolean encrypted) {}

    /** Names a key without holding it. {@code keyCheck} tells the right key from others, and gives nothing of it away. */
    public record KeyReference(CipherMode cipher, KeyGuid guid, long keyCheck) {
        public static KeyReference of(CipherMode cipher, KeyGuid guid, AesKey key) {
            byte[] check = new KeyedHash(key, "pakfs key check").finish(Long.BYTES);
            return new KeyReference(cipher, guid, ByteReader.i64(check, 0));
        }

        private static KeyReference of(Container encrypted) throws PakfsException {
            AesKey key =
                    encrypted.key().orElseThrow(() -> encrypted.missingKey().orElseThrow());
            return of(encrypted.header().cipher(), encrypted.header().keyGuid(), key);
        }

        /** Finds the key among the user's, or fails in the name of {@code subject}. */
        public AesKey findIn(KeyRing keys, String subject) throws PakfsException {
            return keys.toTry(guid).stream()
                    .filter(key -> equals(of(cipher, guid, key)))
                    .findFirst()
                    .orElseThrow(() -> keys.noneFits(subject, guid));
        }
    }

    /** Whole subtrees of BLAKE3 need a power of two, and a block entry has 24 bits for the size. */
    public static boolean isBlockSize(long size) {
        return Long.bitCount(size) == 1 && size >= Blake3.LEAF && size <= MAX_BLOCK_SIZE;
    }

    /** The format of the main pak and the main IoStore container among some open layers. Empty if all are loose. */
    static Optional<ContainerFormat> of(List<Layer> layers, ContainerHeaders headers) throws PakfsException {
        List<Layer> ranked = Layers.mainFirst(layers);
        if (ranked.isEmpty()) {
            return Optional.empty();
        }
        Layer tocLayer = ranked.stream().filter(Layers::isIoStore).findFirst().orElse(null);
        IoStore toc = tocLayer == null ? null : (IoStore) tocLayer.container();
        List<Pak> paks = ranked.stream()
                .map(Layer::container)
                .filter(Pak.class::isInstance)
                .map(Pak.class::cast)
                .toList();
        Pak pak = paks.isEmpty() ? null : paks.get(0);
        IoStoreFormat ioStore = tocLayer == null || toc == null
                ? null
                : new IoStoreFormat(
                        toc.layout(),
                        headers.of(tocLayer)
                                .map(ContainerHeader::form)
                                .orElse(ContainerHeader.Form.usualFor(
                                        toc.layout().version())),
                        toc.key().isPresent());
        int blockSize = toc != null
                ? toc.blockSize()
                : paks.stream()
                        .flatMapToInt(each -> each.blockSize().stream())
                        .findFirst()
                        .orElse(0);
        Container encrypted = Stream.of(toc, pak)
                .filter(main -> main != null && main.header().cipher() != CipherMode.NONE)
                .findFirst()
                .orElse(null);
        // An empty pak's mount point is often a bare slash, where the game never looks.
        String mountPoint = ranked.get(0).container().names().mountPoint();
        return Optional.of(new ContainerFormat(
                pak != null ? pak.layout() : companionPak(requireNonNull(ioStore)),
                ioStore,
                ranked.stream()
                        .flatMap(layer -> layer.container().header().codecs().stream())
                        .filter(codec -> codec.isKnown() && codec != Codec.NONE)
                        .distinct()
                        .toList(),
                isBlockSize(blockSize) ? blockSize : DEFAULT_BLOCK_SIZE,
                mountPoint.length() <= 1 ? ROOT : mountPoint,
                encrypted == null ? null : KeyReference.of(encrypted),
                ranked.stream()
                        .anyMatch(layer -> layer.hasSignatureFile()
                                || (layer.container() instanceof IoStore store && store.isSigned()))));
    }

    private static PakWriter.Layout companionPak(IoStoreFormat ioStore) {
        boolean newest = ioStore.layout.version().has(TocVersion.Feature.CIPHER_CHOICE);
        return new PakWriter.Layout(
                newest ? PakVersion.V15 : PakVersion.V11, ioStore.encrypted, ioStore.encrypted, true);
    }

    /** This format, without partitions if a chunk of this size would not fit in one. */
    public ContainerFormat withRoomFor(long chunkSize) {
        if (ioStore == null || Encryption.padded(chunkSize) <= ioStore.layout.partitionSize()) {
            return this;
        }
        var whole = new IoStoreFormat(
                IoStoreWriter.Layout.of(ioStore.layout.version().number()), ioStore.header, ioStore.encrypted);
        return new ContainerFormat(pak, whole, codecs, blockSize, mountPoint, key, signed);
    }

    /** This format with another's IoStore settings if it has none, as a pakchunk of an IoStore game may be a pak alone. */
    public ContainerFormat withIoStoreOf(ContainerFormat other) {
        if (ioStore != null || other.ioStore == null) {
            return this;
        }
        var borrowed = new IoStoreFormat(other.ioStore.layout, other.ioStore.header, key != null);
        return new ContainerFormat(pak, borrowed, codecs, blockSize, mountPoint, key, signed);
    }

    /** Whether both formats name one key, or neither names any. */
    public boolean hasKeyOf(ContainerFormat other) {
        return key == null ? other.key == null : other.key != null && key.keyCheck == other.key.keyCheck;
    }

    /** This format with the other's key, encrypting all that either of them encrypts. */
    public ContainerFormat encryptedLike(ContainerFormat other) {
        if (other.key == null) {
            return this;
        }
        boolean otherChunks = other.ioStore == null ? other.pak.encryptsData() : other.ioStore.encrypted;
        boolean data = pak.encryptsData() || other.pak.encryptsData() || (ioStore == null && otherChunks);
        boolean index = pak.encryptsIndex() || other.pak.encryptsIndex();
        boolean canEncrypt = pak.version().has(index ? PakVersion.Feature.INDEX_ENCRYPTION : PakVersion.Feature.BLOCKS);
        return new ContainerFormat(
                new PakWriter.Layout(canEncrypt ? pak.version() : other.pak.version(), data, index, true),
                ioStore == null
                        ? null
                        : new IoStoreFormat(ioStore.layout, ioStore.header, ioStore.encrypted || otherChunks),
                codecs,
                blockSize,
                mountPoint,
                hasKeyOf(other) ? key : other.key,
                signed);
    }

    /** The codec for new data. There is no encoder for Oodle, and every engine reads Zlib. */
    public Codec writableCodec() {
        return codecs.isEmpty() ? Codec.NONE : codecs.get(0) == Codec.OODLE ? Codec.ZLIB : codecs.get(0);
    }

    /** The version numbers in words, such as "pak 11, IoStore 8, container header 5". */
    public String versions() {
        return "pak " + pak.version()
                + (ioStore == null
                        ? ""
                        : ", IoStore " + ioStore.layout.version().number() + ", container header "
                                + ioStore.header.version());
    }
}
