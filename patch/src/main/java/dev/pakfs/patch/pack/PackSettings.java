package dev.pakfs.patch.pack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.patch.convert.EngineFormats;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.write.Signing;
import dev.pakfs.vfs.write.WriteOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The format, compression, key, padding and signing of one container. */
public record PackSettings(
        ContainerFormat format,
        CompressionSettings compression,
        @Nullable AesKey key,
        long alignment,
        @Nullable Signing signing) {
    /** What the user asked of {@code pack}, over what the base or the sources have. A response file may set {@code encryptsSome}. */
    static PackSettings of(
            PackOptions options, Inventory source, @Nullable Inventory base, boolean encryptsSome, JobContext context)
            throws PakfsException {
        Optional<ContainerFormat> ofBase = base == null ? Optional.empty() : base.format();
        ContainerFormat model =
                (ofBase.isPresent() ? ofBase : source.format()).orElse(EngineFormats.DEFAULT.format(false));
        ContainerFormat versions = model;
        if (options.engine() != null) {
            versions = EngineFormats.named(options.engine()).format(options.isIoStore());
        } else if (options.isIoStore() && model.ioStore() == null) {
            EngineFormats engine = EngineFormats.guess(source).orElse(EngineFormats.DEFAULT);
            versions = engine.format(true);
            context.notes()
                    .accept("the formats are those of UE " + engine
                            + ". If the game's engine is another, pass --engine.");
        }
        PakVersion version = versions.pak().version();
        boolean encrypts = options.encrypt() || encryptsSome;
        if (encrypts && !version.has(PakVersion.Feature.BLOCKS)) {
            throw PakfsException.usage(
                    "--encrypt", "a pak of version " + version + " cannot be encrypted", "Choose a later --engine");
        }
        KeyRing.Key key = encrypts ? key(model, context.options().keys()) : null;
        ContainerFormat.KeyReference keyReference = null;
        if (key != null) {
            CipherMode cipher = options.engine() == null && model.key() != null
                    ? model.key().cipher()
                    : CipherMode.CTR;
            keyReference =
                    ContainerFormat.KeyReference.of(cipher, requireNonNullElse(key.guid(), KeyGuid.DEFAULT), key.key());
        }
        CompressionSettings compression = compression(options, model, version);
        var format = new ContainerFormat(
                new PakWriter.Layout(
                        version, encrypts, options.encrypt() && version.has(PakVersion.Feature.INDEX_ENCRYPTION), true),
                options.isIoStore() ? ioStore(options, requireNonNull(versions.ioStore()), model, encrypts) : null,
                options.codec() == null ? model.codecs() : List.of(Codec.named(options.codec())),
                compression.blockSize(),
                requireNonNullElse(options.storedMountPoint(), model.mountPoint()),
                keyReference,
                model.signed());
        return new PackSettings(
                format,
                compression,
                key == null ? null : key.key(),
                options.shipping().alignment(),
                options.shipping().signing(format, options.engine(), base, context));
    }

    /** The pak names the key even if it is empty, since the engine opens the IoStore container with the pak's key. */
    WriteOptions pakOptions(WriteOptions plain) {
        PakVersion version = format.pak().version();
        WriteOptions options = PakWriter.canName(version, compression.codec()) ? plain : plain.withCodec(Codec.NONE);
        return withKey(options, version.has(PakVersion.Feature.CIPHER_CHOICE));
    }

    WriteOptions tocOptions(WriteOptions plain) {
        ContainerFormat.IoStoreFormat ioStore = requireNonNull(format.ioStore());
        return ioStore.encrypted()
                ? withKey(plain, ioStore.layout().version().has(TocVersion.Feature.CIPHER_CHOICE))
                : plain;
    }

    private WriteOptions withKey(WriteOptions options, boolean hasCipherChoice) {
        ContainerFormat.KeyReference reference = format.key();
        return reference == null
                ? options
                : options.withKey(
                        hasCipherChoice ? reference.cipher() : CipherMode.ECB, requireNonNull(key), reference.guid());
    }

    private static ContainerFormat.IoStoreFormat ioStore(
            PackOptions options, ContainerFormat.IoStoreFormat versions, ContainerFormat model, boolean encrypts)
            throws PakfsException {
        TocVersion version = versions.layout().version();
        long partitionSize = options.partitionSize() >= 0
                ? options.partitionSize()
                : requireNonNullElse(model.ioStore(), versions).layout().partitionSize();
        if (!version.has(TocVersion.Feature.PARTITIONS)) {
            if (options.partitionSize() >= 0) {
                throw PakfsException.usage(
                        "--partition-size", "IoStore has partitions only from UE 4.27 on", "Leave it out");
            }
            partitionSize = IoStoreWriter.Layout.ONE_PARTITION;
        }
        return new ContainerFormat.IoStoreFormat(
                new IoStoreWriter.Layout(
                        version, partitionSize, versions.layout().storesNames()),
                versions.header(),
                encrypts);
    }

    private static CompressionSettings compression(PackOptions options, ContainerFormat model, PakVersion version)
            throws PakfsException {
        Codec asked = options.codec() == null ? null : Codec.named(options.codec());
        if (asked == Codec.OODLE && !model.codecs().contains(Codec.OODLE)) {
            throw PakfsException.usage(
                    "--codec",
                    "there is no Oodle encoder, and no Oodle data here to copy",
                    "Use zlib, which every engine reads");
        } else if (asked != null && !PakWriter.canName(version, asked)) {
            throw PakfsException.usage(
                    "--codec",
                    "a pak of version " + version + " cannot hold " + asked,
                    "Use zlib, or a later --engine");
        }
        Codec codec = asked == null ? model.writableCodec() : asked == Codec.OODLE ? Codec.ZLIB : asked;
        codec = PakWriter.canName(version, codec)
                ? codec
                : PakWriter.canName(version, Codec.ZLIB) ? Codec.ZLIB : Codec.NONE;
        int most = Compressor.maxLevel(codec);
        if (options.level() != null && (options.level() < 1 || options.level() > most)) {
            throw PakfsException.usage(
                    "--level",
                    most == 0 ? "nothing is to be compressed" : codec + " has the levels 1 to " + most,
                    most == 0 ? "Pass --codec too" : "Choose one of them");
        }
        Set<Codec> kept = new HashSet<>(asked == null ? model.codecs() : List.of(asked));
        kept.add(codec);
        kept.removeIf(other -> !PakWriter.canName(version, other));
        // A stored block does not say at which level it was compressed, so none can be copied.
        if (options.level() != null) {
            kept.remove(codec);
        }
        return new CompressionSettings(
                codec,
                requireNonNullElse(options.level(), CompressionSettings.defaultLevel(codec)),
                kept,
                options.blockSize() < 0 ? model.blockSize() : (int) options.blockSize());
    }

    /** The build's own key if it has one; else the only one given, or the only one for the game's default GUID. */
    private static KeyRing.Key key(ContainerFormat model, KeyRing keys) throws PakfsException {
        if (model.key() != null) {
            return new KeyRing.Key(model.key().guid(), model.key().findIn(keys, "the base"));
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
