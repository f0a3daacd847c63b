package dev.pakfs.game.keys;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.SigningKey;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
    private static final String ASCII = "a key of thirty-two characters?~";
    private static final AesKey KEY = new AesKey(ASCII.getBytes(US_ASCII));
    private static final String HEX = HexFormat.of().formatHex(ASCII.getBytes(US_ASCII));
    private static final String BASE64 = Base64.getEncoder().encodeToString(ASCII.getBytes(US_ASCII));
    private static final KeyGuid GUID = new KeyGuid("12345678ABCDEF0112345678ABCDEF01");

    @TempDir
    Path folder;

    static List<String> spellings() {
        return List.of(
                HEX,
                "0x" + HEX.toUpperCase(Locale.ROOT),
                " \"0X" + HEX + "\"\r",
                HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(ASCII.getBytes(US_ASCII)),
                BASE64,
                BASE64.replace("=", ""),
                ASCII);
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void everySpellingGivesTheSameKey(String text) throws IOException {
        assertThat(KeyText.parse(text, "--key")).isEqualTo(new KeyRing.Key(null, KEY));
        assertThat(KeyText.parse(GUID + ":" + text, "--key")).isEqualTo(new KeyRing.Key(GUID, KEY));
        assertThat(KeyText.parse("{12345678-abcd-ef01-1234-5678abcdef01}:" + text, "--key")
                        .guid())
                .isEqualTo(GUID);
    }

    @ParameterizedTest
    @ValueSource(ints = {43, 62, 63})
    void aShortKeyIsRefusedForItsLengthAndNotQuoted(int digits) {
        assertThatThrownBy(() -> KeyText.parse(HEX.substring(0, digits), "--key"))
                .hasMessageContaining(digits + " hex digits")
                .hasMessageNotContaining(HEX.substring(0, 8));
    }

    static List<String> filesWithTheKeyUnderItsGuid() {
        return List.of(
                "# keys\n\n" + GUID + ":0x" + HEX + "\n",
                "Keys of the game\n\nname,guid,key\ndlc," + GUID + "," + BASE64 + "\nTotal: 1",
                "\033[32m# keys\033[0m\n\033[1m" + GUID + "\033[0m " + HEX,
                "```json\n{\"keys\": [{\"guid\": \"" + GUID + "\", \"key\": \"" + HEX + "\",\n},],}\n```",
                "[/script/cryptokeys.cryptokeyssettings]\n+secondaryencryptionkeys=(guid=" + GUID + ",key=" + BASE64
                        + ")",
                "pakchunk1001-Windows.pak\t" + BASE64 + "\t" + GUID + "  # the DLC",
                "{\"EncryptionKey\": null, \"SigningKey\": {\"Key\": \"private\"}, \"SecondaryEncryptionKeys\":"
                        + " [{\"Name\": \"dlc\", \"Guid\": \"" + GUID + "\", \"Key\": \"" + BASE64 + "\"}]}",
                "{\"data\": {\"mainKey\": \"\", \"dynamicKeys\": [{\"key\": \"0x" + HEX + "\", \"guid\": \"" + GUID
                        + "\"}]}}",
                "{\"" + GUID + "\": \"" + HEX + "\"}",
                "[\"" + GUID + ":" + HEX + "\"]",
                "[/Script/CryptoKeys.CryptoKeysSettings]\nSigningModulus=abc\n+SecondaryEncryptionKeys=(Guid=" + GUID
                        + ",Name=\"dlc\",Key=\"" + BASE64 + "\")\n");
    }

    @ParameterizedTest
    @MethodSource("filesWithTheKeyUnderItsGuid")
    void everyKindOfFileReadsTheSameHoweverItWasSaved(String text) throws IOException {
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            for (String saved : List.of(text, "\uFEFF" + text.replace("\n", "\r\n"))) {
                assertThat(KeyFile.read(Files.writeString(folder.resolve("keys"), saved, charset))
                                .keys())
                        .containsExactly(new KeyRing.Key(GUID, KEY));
            }
        }
    }

    @Test
    void theEncryptionKeyOfACryptoJsonIsTheDefaultOneWhateverItsGuidSays() throws IOException {
        String json = "{\"EncryptionKey\": {\"Guid\": \"" + GUID + "\", \"Key\": \"" + BASE64 + "\"}}";

        assertThat(KeyFile.read(Files.writeString(folder.resolve("Crypto.json"), json))
                        .keys())
                .containsExactly(new KeyRing.Key(KeyGuid.DEFAULT, KEY));
    }

    @Test
    void aBadFileIsRefusedByItsLineAndNeverQuoted() throws IOException {
        Path lines = Files.writeString(folder.resolve("keys.txt"), HEX + "\n" + HEX.substring(1));
        Path json = Files.writeString(folder.resolve("keys.json"), "{\n\"" + HEX + "\": [");

        for (Path file : List.of(lines, json)) {
            assertThatThrownBy(() -> KeyFile.read(file))
                    .hasMessageContaining("line 2")
                    .hasMessageNotContaining(HEX.substring(8, 16));
        }
    }

    @Test
    void aKeyOfPlainCharactersIsNeitherARemarkNorTidiedAsJson() throws IOException {
        String key = "a b,} c d e f g h i j k l m n ,]";

        for (String text : List.of("keys\n" + key, "[\"" + key + "\",]")) {
            assertThat(KeyFile.read(Files.writeString(folder.resolve("keys"), text))
                            .keys())
                    .containsExactly(new KeyRing.Key(null, new AesKey(key.getBytes(UTF_8))));
        }
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void longRunsOfWhiteSpaceAreQuick() throws IOException {
        String text =
                "\n".repeat(1 << 20) + "\r".repeat(1 << 20) + " ".repeat(1 << 20) + GUID + " ".repeat(1 << 20) + HEX;

        assertThat(KeyFile.read(Files.writeString(folder.resolve("keys"), text)).keys())
                .containsExactly(new KeyRing.Key(GUID, KEY));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"$type\": \"2\", \"EncryptionKey\": null, \"SigningKey\": null, \"bEnablePakSigning\": false}",
                "{\"EncryptionKey\": {\"Name\": null, \"Guid\": null, \"Key\": null}, \"SecondaryEncryptionKeys\": []}",
                "[/Script/CryptoKeys.CryptoKeysSettings]\nEncryptionKey=\nbEncryptPakIndex=False\n"
            })
    void theEnginesFileForABuildWithoutEncryptionHoldsNoKeyAndIsNoError(String text) throws IOException {
        assertThat(Keys.gather(List.of(), List.of(Files.writeString(folder.resolve("keys"), text)), null)
                        .keys())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"name\": \"another file\"} | it holds no key",
                "```json~{\"bEnablePakSigning\": false}~``` | line 1 is a Markdown fence",
                "[/Script/CryptoKeys.CryptoKeysSettings]~EncryptionKey=cutShort= | line 2",
                "{\"EncryptionKey\": null,~} | malformed at line 2"
            })
    void anyOtherFileWithoutAKeyIsRefused(String text, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("keys"), text.replace('~', '\n'));

        assertThatThrownBy(() -> Keys.gather(List.of(), List.of(file), null)).hasMessageContaining(cause);
    }

    @Test
    void theVariableHoldsSeveralKeys() throws IOException {
        assertThat(Keys.gather(List.of(), List.of(), HEX + ", " + GUID + ":" + BASE64 + "\n")
                        .keys())
                .containsExactly(new KeyRing.Key(null, KEY), new KeyRing.Key(GUID, KEY));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"SigningKey\": {\"PublicKey\": {\"Exponent\": \"Aw==\", \"Modulus\": \"AgE=\"}, \"PrivateKey\": {\"Exponent\": \"BQ==\"}}}",
                "[/Script/CryptoKeys.CryptoKeysSettings]\r\nSigningPublicExponent=Aw==\r\nSigningModulus=\"AgE=\"\r\nSigningPrivateExponent=BQ==\r\n",
                "0x5+0x102+0x3\r\n"
            })
    void aSigningKeyIsReadFromEachOfItsFiles(String text, @TempDir Path folder) throws IOException {
        KeyRing ring = KeyFile.read(Files.writeString(folder.resolve("key"), text));

        assertThat(ring.signingKeys())
                .containsExactly(new SigningKey(BigInteger.valueOf(258), BigInteger.valueOf(3), BigInteger.valueOf(5)));
        assertThat(ring.keys()).isEmpty();
        assertThat(ring.toString()).doesNotContain("258");
    }
}
