package dev.pakfs.cli.patching;

import dev.pakfs.codec.Encryption;
import dev.pakfs.patch.pack.ShippingOptions;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code pack} and {@code patch} for padding and signing. */
final class ShippingArguments {
    private static final long MAX_ALIGNMENT = 64 << 20;

    @Option(
            names = "--align",
            paramLabel = "SIZE",
            description = "Pad files to multiples of this, as UnrealPak's -patchpaddingalign does.")
    long alignment = 1;

    @Option(names = "--sign", description = "Sign the output, with the SigningKey of the Crypto.json in --keys.")
    boolean sign;

    @Option(
            names = "--sign-form",
            paramLabel = "4.26|5.5",
            description = "Whose form of .sig to write. Default: that of the build's own, or else of its engine.")
    private @Nullable String form;

    ShippingOptions options() throws PakfsException {
        // IoStore blocks start at multiples of the AES unit.
        if (alignment > MAX_ALIGNMENT || (alignment > 1 && alignment % Encryption.UNIT != 0)) {
            throw PakfsException.usage(
                    "--align",
                    alignment + " bytes is not a multiple of 16 up to 64M",
                    "The engine's usual size is 2048");
        } else if (form != null && (!sign || !List.of("4.26", "5.5").contains(form))) {
            throw PakfsException.usage(
                    "--sign-form",
                    sign ? "there is no form " + form : "nothing is to be signed",
                    sign ? "Use 4.26 or 5.5" : "Pass --sign too");
        }
        return new ShippingOptions(Math.max(1, alignment), sign, form == null ? null : form.equals("5.5"));
    }
}
