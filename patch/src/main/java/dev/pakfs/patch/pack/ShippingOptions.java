package dev.pakfs.patch.pack;

import dev.pakfs.codec.SigningKey;
import dev.pakfs.iostore.ChunkTypes;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.pak.Pak;
import dev.pakfs.pak.PakSignature;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.patch.convert.EngineFormats;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.Layers;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.write.Signing;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of {@code pack} and {@code patch} about padding and signing.
 *
 * @param alignment in bytes; 1 for none
 * @param coversIndexHash the form of {@code .sig} files, or null to follow the build; see {@link Signing}
 */
public record ShippingOptions(
        long alignment, boolean sign, @Nullable Boolean coversIndexHash) {
    public static final ShippingOptions NONE = new ShippingOptions(1, false, null);

    /**
     * How to sign a container of this format, or null if it is not to be signed.
     *
     * @param engine the one that the user named, if any
     * @param base the build that the container goes with
     */
    public @Nullable Signing signing(
            ContainerFormat format, @Nullable String engine, @Nullable Inventory base, JobContext context)
            throws PakfsException {
        if (!sign) {
            return null;
        }
        List<SigningKey> keys = context.options().keys().signingKeys().stream()
                .distinct()
                .filter(SigningKey::canSign)
                .toList();
        Optional<Signing> ofBase = keys.isEmpty() || base == null ? Optional.empty() : signingOf(base, keys);
        if (ofBase.isEmpty() && keys.size() != 1) {
            throw new PakfsException(
                    PakfsException.Kind.KEY,
                    "--sign",
                    keys.isEmpty()
                            ? "it needs an RSA key of 512 bits or more, whose private exponent fits the public one"
                            : "several signing keys were given",
                    "Pass one Crypto.json that has the whole SigningKey with --keys");
        }
        SigningKey key = ofBase.map(Signing::key).orElse(keys.get(0));
        if (coversIndexHash != null) {
            return new Signing(key, coversIndexHash);
        }
        return ofBase.isPresent() ? ofBase.get() : new Signing(key, formOf(format, engine, context.notes()));
    }

    /** The key and form of the base's first {@code .sig}. The game would refuse a container that another key signed. */
    private static Optional<Signing> signingOf(Inventory base, List<SigningKey> keys) throws PakfsException {
        for (Layer layer : Layers.mainFirst(base.tree().layers())) {
            Optional<PakSignature> signature = layer.container() instanceof Pak pak
                    ? pak.signature().filter(PakSignature::isCurrentLayout)
                    : Optional.empty();
            if (signature.isPresent()) {
                return Optional.of(signature
                        .get()
                        .signer(keys)
                        .orElseThrow(() -> new PakfsException(
                                PakfsException.Kind.KEY,
                                layer.name(),
                                "it is signed with another key than the one given",
                                "Pass the build's own Crypto.json with --keys")));
            }
        }
        return Optional.empty();
    }

    /** Only the forms of 4.26 and 5.5 are known, and not the release between them that changed it. */
    private static boolean formOf(ContainerFormat format, @Nullable String engine, Consumer<String> notes)
            throws PakfsException {
        PakVersion pak = format.pak().version();
        TocVersion toc =
                format.ioStore() == null ? null : format.ioStore().layout().version();
        boolean isUe4 =
                !pak.has(PakVersion.Feature.CORRECT_FNV) || (toc != null && ChunkTypes.usualFor(toc) == ChunkTypes.UE4);
        boolean isKnown = pak.has(PakVersion.Feature.UTF8_NAMES)
                || (toc != null && (toc.has(TocVersion.Feature.SHORT_METAS) || toc.number() == 2));
        if (engine != null) {
            EngineFormats release = EngineFormats.named(engine);
            isUe4 = release.major() == 4;
            isKnown = isUe4 ? release.minor() == 26 : release.major() > 5 || release.minor() >= 5;
        }
        if (!isKnown) {
            notes.accept("the .sig has the form of UE " + (isUe4 ? "4.26" : "5.5")
                    + ", which is a guess for this engine. If the game refuses it, try --sign-form "
                    + (isUe4 ? "5.5" : "4.26") + ".");
        }
        return !isUe4;
    }
}
