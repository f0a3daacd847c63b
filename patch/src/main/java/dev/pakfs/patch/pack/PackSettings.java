package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.asset.header.ZenSummary;
import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.PackContext;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The format, recipe and key of one {@code pack}: what was asked for, over what the base or the sources have. */
public record PackSettings(
        ContainerFormat format,
        CompressionSettings recipe,
        @Nullable AesKey key) {
    /** {@code encryptsSome} is for a response file that marks files to be encrypted. */
    static PackSettings of(
            PackOptions options, Inventory source, @Nullable Inventory base, boolean encryptsSome, PackContext shop)
            throws PakfsException {
        Optional<ContainerFormat> ofBase = base == null ? Optional.empty() : base.format();
        ContainerFormat followed =
                (ofBase.isPresent() ? ofBase : source.format()).orElse(ContainerFormat.of(EngineFormats.USUAL, false));
        ContainerFormat versions = followed;
        if (options.engine() != null) {
            versions = ContainerFormat.of(EngineFormats.named(options.engine()), options.isIoStore());
        } else if (options.isIoStore() && followed.ioStore() == null) {
            EngineFormats engine = guessEngine(source).orElse(EngineFormats.USUAL);
            versions = ContainerFormat.of(engine, true);
            shop.notes()
                    .accept("the formats are those of UE " + engine
                            + ". If the game's engine is another, pass --engine.");
        }
        PakVersion version = versions.pak().version();
        boolean encrypts = options.encrypt() || encryptsSome;
        if (encrypts && !version.has(PakVersion.Feature.BLOCKS)) {
            throw PackOptions.usage(
                    "--encrypt", "a pak of version " + version + " cannot be encrypted", "Choose a later --engine");
        }
        KeyRing.Key key = encrypts ? key(followed, shop.options().keys()) : null;
        ContainerFormat.Lock lock = null;
        if (key != null) {
            CipherMode cipher = options.engine() == null && followed.lock() != null
                    ? followed.lock().cipher()
                    : CipherMode.CTR;
            lock = ContainerFormat.Lock.of(cipher, requireNonNullElse(key.guid(), KeyGuid.DEFAULT), key.key());
        } else if (followed.lock() != null) {
            shop.notes().accept("the build is encrypted, and the output is not. --encrypt uses the same key.");
        }
        CompressionSettings recipe = recipe(options, followed, version);
        var format = new ContainerFormat(
                new PakWriter.Layout(
                        version, encrypts, options.encrypt() && version.has(PakVersion.Feature.INDEX_ENCRYPTION), true),
                options.isIoStore() ? chunks(options, requireNonNull(versions.ioStore()), followed, encrypts) : null,
                options.codec() == null ? followed.codecs() : List.of(Codec.named(options.codec())),
                recipe.blockSize(),
                requireNonNullElse(options.storedMountPoint(), followed.mountPoint()),
                lock,
                followed.signed());
        return new PackSettings(format, recipe, key == null ? null : key.key());
    }

    /** By the layout of its first package; empty if that is not IoStore's. */
    public static Optional<EngineFormats> guessEngine(Inventory source) throws PakfsException {
        Optional<ZenSummary.Generation> generation = source.items().stream()
                .filter(item -> item.hasData() && item.isPackageHeader())
                .findFirst()
                .flatMap(ChunkAssignment::generationOf);
        return generation.isEmpty() ? Optional.empty() : Optional.of(EngineFormats.cooking(generation.get()));
    }

    private static ContainerFormat.Chunks chunks(
            PackOptions options, ContainerFormat.Chunks versions, ContainerFormat followed, boolean encrypts)
            throws PakfsException {
        TocVersion version = versions.layout().version();
        long partitionSize = options.partitionSize() >= 0
                ? options.partitionSize()
                : requireNonNullElse(followed.ioStore(), versions).layout().partitionSize();
        if (!version.has(TocVersion.Feature.PARTITIONS)) {
            if (options.partitionSize() >= 0) {
                throw PackOptions.usage(
                        "--partition-size", "IoStore has partitions only from UE 4.27 on", "Leave it out");
            }
            partitionSize = IoStoreWriter.Layout.ONE_PARTITION;
        }
        return new ContainerFormat.Chunks(
                new IoStoreWriter.Layout(
                        version, partitionSize, versions.layout().storesNames()),
                versions.header(),
                encrypts);
    }

    private static CompressionSettings recipe(PackOptions options, ContainerFormat followed, PakVersion version)
            throws PakfsException {
        Codec asked = options.codec() == null ? null : Codec.named(options.codec());
        if (asked == Codec.OODLE && !followed.codecs().contains(Codec.OODLE)) {
            throw PackOptions.usage(
                    "--codec",
                    "there is no Oodle encoder, and no Oodle data here to copy",
                    "Use zlib, which every engine reads");
        } else if (asked != null && !PakWriter.canName(version, asked)) {
            throw PackOptions.usage(
                    "--codec",
                    "a pak of version " + version + " cannot hold " + asked,
                    "Use zlib, or a later --engine");
        }
        Codec codec = asked == null ? followed.writableCodec() : asked == Codec.OODLE ? Codec.ZLIB : asked;
        codec = PakWriter.canName(version, codec)
                ? codec
                : PakWriter.canName(version, Codec.ZLIB) ? Codec.ZLIB : Codec.NONE;
        int most = Compressor.maxLevel(codec);
        if (options.level() != null && (options.level() < 1 || options.level() > most)) {
            throw PackOptions.usage(
                    "--level",
                    most == 0 ? "nothing is to be compressed" : codec + " has the levels 1 to " + most,
                    most == 0 ? "Pass --codec too" : "Choose one of them");
        }
        Set<Codec> kept = new HashSet<>(asked == null ? followed.codecs() : List.of(asked));
        kept.add(codec);
        kept.removeIf(other -> !PakWriter.canName(version, other));
        // Nothing tells the level of a stored block.
        if (options.level() != null) {
            kept.remove(codec);
        }
        return new CompressionSettings(
                codec,
                requireNonNullElse(options.level(), CompressionSettings.usualLevel(codec)),
                kept,
                options.blockSize() < 0 ? followed.blockSize() : (int) options.blockSize());
    }

    /** The build's own if it has one; else the only one given, or the only one for the game's default GUID. */
    private static KeyRing.Key key(ContainerFormat followed, KeyRing keys) throws PakfsException {
        ContainerFormat.Lock lock = followed.lock();
        if (lock != null) {
            return new KeyRing.Key(
                    lock.guid(), lock.keyIn(keys).orElseThrow(() -> keys.noneFits("the base", lock.guid())));
        } else if (keys.toTry(KeyGuid.DEFAULT).size() == 1) {
            return keys.keys().get(0);
        }
        return new KeyRing.Key(
                KeyGuid.DEFAULT,
                keys.presumed(KeyGuid.DEFAULT)
                        .orElseThrow(() -> new PakfsException(
                                PakfsException.Kind.KEY,
                                "encryption",
                                keys.keys().isEmpty()
                                        ? "it needs a key"
                                        : "several keys were given, and none is the game's default",
                                "Pass one with --key or --keys")));
    }
}
