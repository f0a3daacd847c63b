package dev.pakfs.asset.object;

import dev.pakfs.asset.object.locale.Locmeta;
import dev.pakfs.asset.object.locale.Locres;
import dev.pakfs.asset.object.registry.AssetRegistry;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Names;
import java.util.Optional;

/** The files that are no packages, but that pakfs shows as JSON too. */
public enum DataFile {
    LOCRES,
    LOCMETA,
    ASSET_REGISTRY;

    /** The largest such file that is decoded. */
    private static final int MAX_BYTES = 1 << 30;

    /** By the file's name or path. */
    public static Optional<DataFile> of(String path) {
        String folded = Names.fold(path);
        if (folded.endsWith(".locres")) {
            return Optional.of(LOCRES);
        } else if (folded.endsWith(".locmeta")) {
            return Optional.of(LOCMETA);
        }
        return folded.endsWith("assetregistry.bin") ? Optional.of(ASSET_REGISTRY) : Optional.empty();
    }

    /** All the bytes of such a file. {@code subject} names it in a failure. */
    public static byte[] bytesOf(Content file, String subject) throws PakfsException {
        if (file.size() > MAX_BYTES) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    subject,
                    "it has " + file.size() + " bytes, and pakfs decodes at most " + MAX_BYTES,
                    "Extract it as it is");
        }
        return file.bytes(0, (int) file.size());
    }

    /** The whole file that the decoded view shows. Fails if the bytes are damaged or of an unknown version. */
    public byte[] json(byte[] bytes, String subject) throws PakfsException {
        return switch (this) {
            case LOCRES -> Locres.read(bytes, subject).json();
            case LOCMETA -> Locmeta.read(bytes, subject).json();
            case ASSET_REGISTRY -> AssetRegistry.read(bytes, subject).json();
        };
    }
}
