package dev.pakfs.game.view;

import static java.util.Objects.requireNonNull;

import dev.pakfs.game.source.SourceFile;
import dev.pakfs.game.source.StagedOverlay;
import dev.pakfs.pak.Pak;
import dev.pakfs.pak.PakSignature;
import dev.pakfs.pak.SpreadPak;
import dev.pakfs.pak.StoredEntries;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.SplicedFile;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.read.Extents;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.OpenContext;
import dev.pakfs.vfs.tree.Tree;
import dev.pakfs.vfs.write.Signing;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pak of the build view. Nothing is known of it without the key of its index. */
final class MappedPak extends MappedContainer {
    private final KeyRing keys;
    private final boolean isSigned;

    /** The {@code .sig} is one of its files only if there is a key that could sign it anew. */
    MappedPak(StagedOverlay.Placed pak, @Nullable SourceFile sig, KeyRing keys) {
        super(pak, sig == null || keys.signingKeys().isEmpty() ? List.of(pak.file()) : List.of(pak.file(), sig));
        this.keys = keys;
        this.isSigned = sig != null;
    }

    @Override
    List<Storage> spread(List<Storage> shippedFiles, long window) throws PakfsException {
        Signing signing = isSigned ? signingOf(shippedFiles) : null;
        Storage spread = SpreadPak.of(shippedFiles.get(0), keys, window);
        return signing == null
                ? List.of(spread)
                : List.of(spread, new SplicedFile(shippedFiles.get(1)).addBytes(PakSignature.of(spread, signing)));
    }

    /** The shipped signature is verified first, so that a pak which the game would refuse never gets a valid one. */
    private Signing signingOf(List<Storage> shippedFiles) throws PakfsException {
        if (shippedFiles.size() > 1) {
            var signature = new PakSignature(shippedFiles.get(0), shippedFiles.get(1));
            Optional<Signing> signer = signature.signer(keys.signingKeys());
            if (!signature.isCurrentLayout()) {
                throw new PakfsException(
                        PakfsException.Kind.UNSUPPORTED,
                        name,
                        "it is signed in an old layout, which pakfs does not write",
                        "Use an unsigned build");
            } else if (signer.isPresent() && signer.get().key().canSign()) {
                signature.verify(keys.signingKeys());
                return signer.get();
            }
        }
        throw new PakfsException(
                PakfsException.Kind.KEY,
                name,
                "it is signed, by the .sig beside it",
                "Pass its private signing key with --keys");
    }

    @Override
    List<Extents> extents(List<Storage> someFiles) throws PakfsException {
        return List.of(StoredEntries.of(someFiles.get(0), keys), new Extents.Builder().build())
                .subList(0, someFiles.size());
    }

    @Override
    Container open(Storage main, OpenContext context) throws PakfsException {
        return Pak.open(main, context);
    }

    @Override
    String path(int entry, Tree names) {
        String own = new Entry(requireNonNull(layer()), entry).path();
        int node = names.find(own);
        return node == Tree.ABSENT ? own : names.path(node);
    }

    @Override
    boolean isNameless(int entry, String itsPath) {
        return false;
    }
}
