package dev.pakfs.bench.demo;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.samples.AssetBytes;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleScriptObjects;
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
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/** Writes the small game of the demo: release 1.0, and the patch to 1.1. Only its meshes' geometry is made-up bytes. */
public final class SampleGame {
    private static final WriteOptions OPTIONS = WriteOptions.DEFAULT.withCodec(Codec.ZLIB);
    private static final String SETTINGS = "Shooter/Config/DefaultGame.ini";
    private static final String INPUT = "Shooter/Config/DefaultInput.ini";
    private static final String ENGINE = "Shooter/Config/DefaultEngine.ini";
    private static final String MAPS = "/Game/Maps/";
    private static final String RIFLE = "/Game/Weapons/Rifle";
    private static final String PLAYER = "/Game/Characters/Player";
    private static final String BOSS = "/Game/Characters/Boss";
    private static final int STEEL = 0xAEB8C4;
    private static final int GOLD = 0xE8B636;

    private final SplittableRandom random = new SplittableRandom(1);
    private final AssetBytes geometry = new AssetBytes(1);
    private final Map<String, DemoPackage> packages = new LinkedHashMap<>();
    private final List<DemoPackage> patch = new ArrayList<>();

    private SampleGame() {
        for (String weapon : List.of("Rifle", "Pistol", "Shotgun", "Launcher")) {
            String icon =
                    add(DemoMedia.texture(DemoTables.icon(weapon), DemoArt.ICON_SIDE, DemoArt.icon(weapon, STEEL)));
            List<String> parts = models("/Game/Weapons/" + weapon + "Parts/", 2, 3, 0x6B7280);
            add(weapon("/Game/Weapons/" + weapon, icon, parts, 600));
            if (weapon.equals("Rifle")) {
                patch.add(weapon(RIFLE, icon, parts, 550));
                patch.add(DemoMedia.texture(icon, DemoArt.ICON_SIDE, DemoArt.icon(weapon, GOLD)));
            }
        }
        add(DemoTables.weapons(false));
        patch.add(DemoTables.weapons(true));
        DemoPackage player = character(PLAYER, 100, models("/Game/Characters/Hero/", 4, 5, 0x4F7942), "Health");
        player.property("Weapons", "Object", player.asset(DemoTables.WEAPONS));
        add(player.property("FirstWeapon", "Object", player.asset("/Game/Weapons/Pistol")));
        List<String> giant = models("/Game/Characters/Giant/", 4, 5, 0x7A5C8E);
        add(character(BOSS, 2500, giant, "Health"));
        // The patch's boss has its names in another order, as after a cook that is not deterministic.
        patch.add(character(BOSS, 2500, giant, "Meshes"));
        DemoPackage menu = map("Menu", models("/Game/UI/", 0, 10, 0x3B6EA5), 20);
        add(menu.property("Strings", "Object", menu.asset(add(DemoTables.menuStrings()))));
        menu.property(
                "Levels",
                "Array SoftObject",
                2,
                menu.softReference(MAPS + "Town"),
                menu.softReference(MAPS + "Harbor"));
        List<String> props = models("/Game/World/Props/", 30, 12, 0x9A6B3F);
        addLevel("Town", 0xB0553C, props);
        addLevel("Harbor", 0x5B8A9A, props);
        addLevel("Desert", 0xD9B26F, props);
    }

    /** The arguments are the Paks folder to write and, perhaps, a file for a script that the test client can play. */
    public static void main(String[] arguments) throws IOException {
        var game = new SampleGame();
        game.writeTo(Path.of(arguments[0]));
        if (arguments.length > 1) {
            Files.write(Path.of(arguments[1]), game.playThrough());
        }
    }

    public static void write(Path paks) throws IOException {
        new SampleGame().writeTo(paks);
    }

    private void writeTo(Path paks) throws IOException {
        Sample.at(paks, "Shooter-Windows.pak")
                .codec(Codec.ZLIB)
                .file(ENGINE, "[/Script/EngineSettings.GameMapsSettings]\nGameDefaultMap=/Game/Maps/Menu.Menu\n")
                .file(SETTINGS, "[Game]\nVersion=1.0\nMaxPlayers=8\n")
                .file(INPUT, "[Input]\nFire=LeftMouseButton\n")
                .file(DemoTables.GERMAN, DemoTables.german(false))
                .write();
        Sample.at(paks, "Shooter-Windows_1_P.pak")
                .codec(Codec.ZLIB)
                .file(SETTINGS, "[Game]\nVersion=1.1\nMaxPlayers=16\n")
                .file(DemoTables.GERMAN, DemoTables.german(true))
                .write();
        writeStore(paks.resolve("Shooter-Windows.utoc"), packages.values());
        writeStore(paks.resolve("Shooter-Windows_1_P.utoc"), patch);
        writeGlobal(paks);
    }

    private static void writeStore(Path toc, Collection<DemoPackage> contents) throws PakfsException {
        try (var store = new IoStoreWriter(toc, IoStoreWriter.Layout.of(8), OPTIONS)) {
            for (DemoPackage each : contents) {
                each.addTo(store);
            }
            store.commit();
        }
    }

    /** Zen packages know their classes by hash alone, and the global container has the names. */
    private void writeGlobal(Path paks) {
        Set<String> paths = new TreeSet<>(List.of("/Script/Engine", "/Script/Shooter"));
        packages.values().forEach(each -> paths.addAll(each.nativeObjects()));
        SampleScriptObjects.write(paks, EngineVersion.UE5_6, paths);
    }

    private void addLevel(String level, int colour, List<String> props) {
        List<String> actors = models("/Game/World/" + level + "/", 24, 16, colour);
        props.stream().filter(prop -> random.nextInt(3) == 0).forEach(actors::add);
        actors.add(PLAYER);
        DemoPackage map = map(level, actors, 300);
        add(map.property("Music", "Object", map.asset(add(DemoMedia.theme("/Game/Audio/" + level + "Theme")))));
    }

    private DemoPackage map(String name, List<String> actors, int kibibytes) {
        return new DemoPackage(MAPS + name, "/Script/Engine.World")
                .references("Actors", actors)
                .tail(geometry.next(kibibytes << 10));
    }

    private static DemoPackage weapon(String name, String icon, List<String> parts, int roundsAMinute) {
        var weapon =
                new DemoPackage(name, "/Script/Shooter.WeaponData").property("RoundsPerMinute", "Int", roundsAMinute);
        return weapon.property("Icon", "Object", weapon.asset(icon)).references("Parts", parts);
    }

    private static DemoPackage character(String name, int health, List<String> meshes, String firstName) {
        var character = new DemoPackage(name, "/Script/Shooter.CharacterData");
        character.objects.bytes(firstName);
        return character.property("Health", "Int", health).references("Meshes", meshes);
    }

    /** Adds textures, a material for each, and meshes that use those. Gives the meshes, or else the materials. */
    private List<String> models(String folder, int meshes, int textures, int colour) {
        List<String> materials = new ArrayList<>();
        for (int i = 1; i <= textures; i++) {
            int side = random.nextInt(3) == 0 ? 128 : 256;
            String texture =
                    add(DemoMedia.texture(folder + "T_" + i, side, DemoArt.surface(colour, packages.size() / 2)));
            var material = new DemoPackage(folder + "M_" + i, "/Script/Engine.MaterialInstanceConstant");
            material.property("BaseColor", "Object", material.asset(texture));
            materials.add(
                    add(material.property("Roughness", "Float", Float.floatToIntBits(random.nextInt(2, 10) / 10f))));
        }
        List<String> models = new ArrayList<>();
        for (int i = 1; i <= meshes; i++) {
            models.add(add(new DemoPackage(folder + "SM_" + i, "/Script/Engine.StaticMesh")
                    .references("Materials", List.of(materials.get(i % textures)))
                    .tail(geometry.next((4 + random.nextInt(40)) << 10))));
        }
        return meshes == 0 ? materials : models;
    }

    @CanIgnoreReturnValue
    private String add(DemoPackage added) {
        packages.put(added.name, added);
        return added.name;
    }

    /** From the menu through two of the three levels. Bulk data streams in after each load. */
    private List<String> playThrough() {
        List<String> script =
                new ArrayList<>(List.of("load " + SETTINGS, "load " + INPUT, "load " + DemoTables.GERMAN));
        script.add("probe Shooter/Content/Intro.mp4");
        Set<DemoPackage> loaded = new LinkedHashSet<>();
        for (String request : List.of(MAPS + "Menu", MAPS + "Town", RIFLE, MAPS + "Harbor")) {
            int before = loaded.size();
            load(request, loaded);
            List<DemoPackage> added = loaded.stream().skip(before).toList();
            script.add("wait 200");
            added.forEach(each -> script.addAll(List.of("load " + each.headerPath(), "wait 2")));
            added.stream()
                    .filter(DemoPackage::hasBulkData)
                    .forEach(each -> script.addAll(List.of("wait 8", "load " + each.bulkPath())));
        }
        return script;
    }

    private void load(String name, Set<DemoPackage> loaded) {
        DemoPackage each = requireNonNull(packages.get(name));
        if (loaded.add(each)) {
            each.importedPackages().forEach(imported -> load(imported, loaded));
        }
    }
}
