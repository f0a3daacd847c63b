package dev.pakfs.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Writes the small game of the demo. Its packages have real tables and imports, over made-up bytes. */
public final class SampleGame {
    private static final WriteOptions OPTIONS = WriteOptions.DEFAULT.withCodec(Codec.ZLIB);
    private static final String SETTINGS = "Shooter/Config/DefaultGame.ini";
    private static final String INPUT = "Shooter/Config/DefaultInput.ini";
    private static final String MAPS = "/Game/Maps/";
    private static final String RIFLE = "/Game/Weapons/Rifle";

    private final SplittableRandom random = new SplittableRandom(1);
    private final AssetBytes bytes = new AssetBytes(1);
    private final Map<String, Asset> assets = new LinkedHashMap<>();

    private record Asset(SamplePackage cooked, int size, int bulkSize) {
        String path(String extension) {
            return "Shooter/Content" + cooked.name().substring("/Game".length()) + extension;
        }

        String header() {
            return path(cooked.name().startsWith(MAPS) ? PackageFile.MAP : PackageFile.ASSET);
        }
    }

    private SampleGame() {
        for (String weapon : List.of("Rifle", "Pistol", "Shotgun", "Launcher")) {
            add("/Game/Weapons/" + weapon, 6, 0, models("/Game/Weapons/" + weapon + "Parts/", 2, 3));
        }
        List<String> hero = models("/Game/Characters/Hero/", 4, 5);
        hero.add("/Game/Weapons/Pistol");
        add("/Game/Characters/Player", 30, 0, hero);
        add("/Game/Characters/Boss", 30, 0, models("/Game/Characters/Giant/", 4, 5));
        add(MAPS + "Menu", 20, 0, models("/Game/UI/", 0, 10));
        List<String> props = models("/Game/World/Props/", 30, 12);
        for (String level : List.of("Town", "Harbor", "Desert")) {
            List<String> imports = models("/Game/World/" + level + "/", 24, 16);
            props.stream().filter(prop -> random.nextInt(3) == 0).forEach(imports::add);
            imports.add("/Game/Characters/Player");
            add("/Game/Audio/" + level + "Theme", 2, 250, List.of());
            imports.add("/Game/Audio/" + level + "Theme");
            add(MAPS + level, 300, 0, imports);
        }
    }

    /** The arguments are the Paks folder to write and, perhaps, a file for a script that the test client can play. */
    public static void main(String[] arguments) throws IOException {
        write(Path.of(arguments[0]));
        if (arguments.length > 1) {
            Files.write(Path.of(arguments[1]), new SampleGame().playThrough());
        }
    }

    static void write(Path paks) throws IOException {
        var game = new SampleGame();
        Files.createDirectories(paks);
        game.writeTrio(
                paks.resolve("Shooter-Windows"),
                Map.of(SETTINGS, "[Game]\nVersion=1.0\nMaxPlayers=8\n", INPUT, "[Input]\nFire=LeftMouseButton\n"),
                game.assets.keySet());
        game.writeTrio(
                paks.resolve("Shooter-Windows_1_P"),
                Map.of(SETTINGS, "[Game]\nVersion=1.1\nMaxPlayers=16\n"),
                List.of(RIFLE, "/Game/Characters/Boss"));
    }

    /** Textures with bulk data, a material for each, and meshes that use those. Gives the meshes, or else the materials. */
    private List<String> models(String folder, int meshes, int textures) {
        List<String> materials = new ArrayList<>();
        for (int i = 1; i <= textures; i++) {
            add(folder + "T_" + i, 2, 8 << random.nextInt(5), List.of());
            materials.add(add(folder + "M_" + i, 3, 0, List.of(folder + "T_" + i)));
        }
        List<String> models = new ArrayList<>();
        for (int i = 1; i <= meshes; i++) {
            models.add(add(folder + "SM_" + i, 4 + random.nextInt(40), 0, List.of(materials.get(i % textures))));
        }
        return meshes == 0 ? materials : models;
    }

    /** Sizes are in KiB. */
    private String add(String name, int size, int bulkSize, List<String> imports) {
        assets.put(name, new Asset(SamplePackage.of(name, imports.toArray(String[]::new)), size << 10, bulkSize << 10));
        return name;
    }

    /** From the menu through two of the three levels. Bulk data streams in after each load. */
    private List<String> playThrough() {
        List<String> script = new ArrayList<>(List.of("load " + SETTINGS, "load " + INPUT));
        script.add("probe Shooter/Content/Intro.mp4");
        Set<Asset> loaded = new LinkedHashSet<>();
        for (String request : List.of(MAPS + "Menu", MAPS + "Town", RIFLE, MAPS + "Harbor")) {
            int before = loaded.size();
            load(request, loaded);
            List<Asset> added = loaded.stream().skip(before).toList();
            script.add("wait 200");
            added.forEach(asset -> script.addAll(List.of("load " + asset.header(), "wait 2")));
            added.stream()
                    .filter(asset -> asset.bulkSize > 0)
                    .forEach(asset -> script.addAll(List.of("wait 8", "load " + asset.path(".ubulk"))));
        }
        return script;
    }

    private void load(String name, Set<Asset> loaded) {
        if (loaded.add(asset(name))) {
            asset(name).cooked.importedPackages().forEach(imported -> load(imported, loaded));
        }
    }

    private Asset asset(String name) {
        return Objects.requireNonNull(assets.get(name));
    }

    private void writeTrio(Path stem, Map<String, String> files, Collection<String> packages) throws PakfsException {
        try (var pak = new PakWriter(Path.of(stem + ".pak"), PakWriter.Layout.of(PakVersion.V11), OPTIONS);
                var store = new IoStoreWriter(Path.of(stem + ".utoc"), IoStoreWriter.Layout.of(8), OPTIONS)) {
            for (var file : new TreeMap<>(files).entrySet()) {
                pak.add(file.getKey(), Content.of(file.getValue().getBytes(UTF_8)));
            }
            for (String name : packages) {
                Asset asset = asset(name);
                var content = new ByteWriter().bytes(SampleZenHeader.UE5_6.write(asset.cooked, false));
                content.bytes(bytes.next(asset.size));
                store.addPackage(asset.header(), Content.of(content.toArray()), asset.cooked.importedIds());
                if (asset.bulkSize > 0) {
                    store.add(asset.path(".ubulk"), Content.of(bytes.next(asset.bulkSize)));
                }
            }
            store.commit();
            pak.commit();
        }
    }
}
