package dev.pakfs.asset.object.locale;

import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** A {@code .locmeta} file: which culture a localization target was written in, and which it was translated to. */
public record Locmeta(int version, String nativeCulture, String nativeLocres, List<String> cultures) {
    private static final byte[] MAGIC = HexFormat.of().parseHex("4fee4ca1684855836c4c46bd70da507c");
    private static final int CULTURES = 1;
    private static final int LAST_VERSION = 2;

    public static Locmeta read(byte[] bytes, String subject) throws PakfsException {
        var in = new ByteReader(bytes, problem -> PakfsException.damaged(subject, "bad .locmeta: " + problem));
        if (!Arrays.equals(in.bytes(MAGIC.length), MAGIC)) {
            throw in.fail("it does not begin as one does");
        }
        int version = in.u8();
        if (version > LAST_VERSION) {
            throw PakfsException.unsupported(subject, "it is a .locmeta of the unknown version " + version);
        }
        String nativeCulture = in.string();
        String nativeLocres = in.string();
        List<String> cultures = new ArrayList<>();
        for (int count = version >= CULTURES ? in.count(4) : 0; count > 0; count--) {
            cultures.add(in.string());
        }
        return new Locmeta(version, nativeCulture, nativeLocres, cultures);
    }

    public byte[] json() {
        return JsonOutput.document(json -> {
            json.writeNumberField("version", version);
            json.writeStringField("nativeCulture", nativeCulture);
            json.writeStringField("nativeLocres", nativeLocres);
            JsonOutput.writeTexts(json, "cultures", cultures);
        });
    }
}
