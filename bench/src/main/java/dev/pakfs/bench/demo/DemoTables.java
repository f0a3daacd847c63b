package dev.pakfs.bench.demo;

import dev.pakfs.samples.SampleObjects;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.ArrayList;
import java.util.List;

/** The sample game's data table, string table and translation. Version 1.1 of each is the patch's. */
final class DemoTables {
    static final String WEAPONS = "/Game/Data/DT_Weapons";
    static final String MENU_STRINGS = "/Game/Data/ST_Menu";
    static final String GERMAN = "Shooter/Content/Localization/Game/de/Game.locres";

    private record Weapon(String name, int damage, int magazine, float reloadSeconds, boolean automatic) {}

    private DemoTables() {}

    static String icon(String weapon) {
        return "/Game/UI/Icons/T_" + weapon;
    }

    static DemoPackage weapons(boolean patched) {
        List<Weapon> rows = new ArrayList<>(List.of(
                new Weapon("Rifle", patched ? 14 : 12, 30, 2.1f, true),
                new Weapon("Pistol", 7, 12, 1.2f, false),
                new Weapon("Launcher", 90, 1, 3.5f, false)));
        if (patched) {
            rows.add(new Weapon("Shotgun", 40, 6, 2.8f, false));
        }
        var table = new DemoPackage(WEAPONS, "/Script/Engine.DataTable");
        table.property("RowStruct", "Object", table.nativeObject("/Script/Shooter.WeaponRow"))
                .tail(rows.size());
        SampleObjects objects = table.objects;
        for (Weapon row : rows) {
            table.tail(
                    row.name,
                    objects.tag("Damage", "Int", objects.bytes(row.damage)),
                    objects.tag("Magazine", "Int", objects.bytes(row.magazine)),
                    objects.tag("ReloadSeconds", "Float", objects.bytes(Float.floatToIntBits(row.reloadSeconds))),
                    objects.tag("bAutomatic", "Bool", new byte[] {(byte) (row.automatic ? 1 : 0)}),
                    objects.tag("Weapon", "SoftObject", table.softReference("/Game/Weapons/" + row.name)),
                    objects.tag("Icon", "SoftObject", table.softReference(icon(row.name))),
                    "None");
        }
        return table;
    }

    static DemoPackage menuStrings() {
        var entries = new ByteWriter().string("Menu").i32(3);
        List.of("Play", "Start the game", "Options", "Options", "Quit", "Quit").forEach(entries::string);
        return new DemoPackage(MENU_STRINGS, "/Script/Engine.StringTable")
                .tail(entries.i32(0).toArray());
    }

    /** A {@code .locres} of the first version, which needs no hashes of its keys. */
    static byte[] german(boolean patched) {
        var out = new ByteWriter().i32(1).string("Menu").i32(3);
        out.string("Play").i32(0).string("Spiel starten");
        out.string("Options").i32(0).string("Einstellungen");
        return out.string("Quit")
                .i32(0)
                .string(patched ? "Beenden" : "Aufhören")
                .toArray();
    }
}
