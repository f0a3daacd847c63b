package dev.pakfs.game.keys;

import dev.pakfs.codec.SigningKey;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyRing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the keys from every place where a user can put them. */
public final class Keys {
    /** Holds keys, separated by commas, semicolons or white space. */
    public static final String VARIABLE = "PAKFS_KEYS";

    /** A regular expression for what looks like a key in hex or base64, whole or nearly so. */
    public static final String KEY_SHAPE = "(?:0[xX])?\\p{XDigit}{60,}|[\\w+/-]{43}=|[\\p{Alnum}+]{43}";

    private Keys() {}

    public static KeyRing gather(List<String> texts, List<Path> files, @Nullable String variable)
            throws PakfsException {
        List<KeyRing.Key> keys = new ArrayList<>();
        for (String text : texts) {
            keys.add(KeyText.parse(text, texts.size() == 1 ? "--key" : "--key number " + (keys.size() + 1)));
        }
        List<SigningKey> signingKeys = new ArrayList<>();
        for (Path file : files) {
            if (!Files.exists(file)) {
                refuseAsFileName(file.toString());
                throw new PakfsException(PakfsException.Kind.KEY, file, "there is no such key file", "Check the path");
            }
            KeyRing inFile = KeyFile.read(file);
            keys.addAll(inFile.keys());
            signingKeys.addAll(inFile.signingKeys());
        }
        if (variable != null) {
            for (String text : variable.split("[,;\\s]+", -1)) {
                if (!text.isEmpty()) {
                    keys.add(KeyText.parse(text, VARIABLE));
                }
            }
        }
        return new KeyRing(keys, signingKeys);
    }

    /** A key that was typed where a file belongs must not be echoed as the name of a missing file. */
    public static void refuseAsFileName(String text) throws PakfsException {
        String last = text.substring(text.lastIndexOf(':') + 1);
        if (last.matches(KEY_SHAPE + "|\\p{Alnum}{32}") && !Files.exists(Path.of(text))) {
            throw PakfsException.usage(
                    "an argument", "it names no file, and looks like a key", "Put --key in front of each key");
        }
    }
}
