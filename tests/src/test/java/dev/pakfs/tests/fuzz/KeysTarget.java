package dev.pakfs.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.game.keys.Keys;
import dev.pakfs.game.text.TextFile;
import dev.pakfs.samples.Sample;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/** A key file, which is also tried as the text of {@code --key} and of the variable. No refusal may quote a key. */
final class KeysTarget extends FuzzTarget {
    private static final String HEX = Sample.hex(1);
    private static final String BASE64 =
            Base64.getEncoder().encodeToString(HexFormat.of().parseHex(HEX));
    private static final String GUID = "6F1C09A2-0000-1111-2222-333344445555";

    KeysTarget(Path folder) {
        super(folder);
    }

    @Override
    List<byte[]> seeds() {
        return texts(
                "0x" + HEX,
                GUID + ":" + BASE64,
                "# keys\nmain = " + HEX + " ; old\n{" + GUID + "}, \"" + BASE64
                        + "\"\n0123456789abcdefghijklmnopqrstuv\n",
                HEX.replaceAll("..", "0x$0, "),
                "[/Script/CryptoKeys.CryptoKeysSettings]\nEncryptionKey=" + BASE64 + "\nbEncryptPakIndex=True\n",
                "{\"EncryptionKey\": {\"Key\": \"" + BASE64
                        + "\"}, \"SigningKey\": null,\n\"SecondaryEncryptionKeys\": [{\"Guid\": \"" + GUID
                        + "\", \"Key\": \"" + BASE64 + "\"}]}",
                "{\"mainKey\": \"0x" + HEX + "\", \"dynamicKeys\": [{\"guid\": \"" + GUID + "\", \"key\": \"" + HEX
                        + "\"}]}",
                "[\"" + HEX + "\"]");
    }

    @Override
    void use(byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        try {
            gather(List.of(text), List.of(), text);
        } catch (PakfsException e) {
            // Few files are a key as they stand.
        }
        gather(List.of(), List.of(saved(input)), null);
    }

    private static boolean isEnginesFile(List<Path> files) throws PakfsException {
        return !files.isEmpty()
                && Names.fold(TextFile.read(files.get(0), Integer.MAX_VALUE / 2))
                        .matches(
                                "(?s).*(cryptokeyssettings]|\"(encryptionkey|secondaryencryptionkeys|benablepak\\w+)\").*");
    }

    private static void gather(List<String> texts, List<Path> files, String variable) throws PakfsException {
        try {
            KeyRing found = Keys.gather(texts, files, variable);
            check(
                    !found.keys().isEmpty() || !found.signingKeys().isEmpty() || isEnginesFile(files),
                    "to find no key is a refusal, but in the engine's file for a build without encryption");
        } catch (PakfsException e) {
            check(
                    !e.getMessage().contains(HEX.substring(20, 32))
                            && !e.getMessage().contains(BASE64.substring(20, 30)),
                    "no key is quoted");
            throw e;
        }
    }
}
