package dev.pakfs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.vfs.Content;
import dev.pakfs.vfs.PakfsException;
import dev.pakfs.vfs.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Writes the small game that the demo mounts. Its packages are text, not real assets. */
public final class SampleGame {
    private static final WriteOptions OPTIONS = WriteOptions.DEFAULT.withCodec(Codec.ZLIB);
    private static final String SETTINGS = "Shooter/Config/DefaultGame.ini";
    private static final String RIFLE = "Shooter/Content/Weapons/Rifle.uasset";

    private SampleGame() {}

    /** The argument is the Paks folder to write. */
    public static void main(String[] arguments) throws IOException {
        write(Path.of(arguments[0]));
    }

    static void write(Path paks) throws IOException {
        Files.createDirectories(paks);
        writeTrio(
                paks.resolve("Shooter-Windows"),
                Map.of(
                        SETTINGS,
                        text("[Game]\nVersion=1.0\nMaxPlayers=8\n"),
                        "Shooter/Config/DefaultInput.ini",
                        text("[Input]\nFire=LeftMouseButton\n")),
                Map.of(
                        RIFLE,
                        text("Rifle: damage 40, as shipped\n"),
                        "Shooter/Content/Weapons/Pistol.uasset",
                        text("Pistol: damage 15\n"),
                        "Shooter/Content/Maps/Town.umap",
                        Content.of(new AssetBytes(1).next(3 << 20))));
        writeTrio(
                paks.resolve("Shooter-Windows_1_P"),
                Map.of(SETTINGS, text("[Game]\nVersion=1.1\nMaxPlayers=16\n")),
                Map.of(RIFLE, text("Rifle: damage 32, as patched\n")));
    }

    private static void writeTrio(Path stem, Map<String, Content> files, Map<String, Content> packages)
            throws PakfsException {
        try (var pak = new PakWriter(Path.of(stem + ".pak"), PakWriter.Layout.of(PakVersion.V11), OPTIONS);
                var store = new IoStoreWriter(
                        Path.of(stem + ".utoc"), IoStoreWriter.Layout.of(8), OPTIONS.withCodec(Codec.ZSTD))) {
            for (var file : new TreeMap<>(files).entrySet()) {
                pak.add(file.getKey(), file.getValue());
            }
            for (var file : new TreeMap<>(packages).entrySet()) {
                store.add(file.getKey(), file.getValue());
            }
            store.commit();
            pak.commit();
        }
    }

    private static Content text(String text) {
        return Content.of(text.getBytes(UTF_8));
    }
}
