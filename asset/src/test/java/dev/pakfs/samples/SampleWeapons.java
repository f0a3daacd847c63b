package dev.pakfs.samples;

import static dev.pakfs.samples.SampleObjects.hex;
import static dev.pakfs.samples.SampleObjects.string;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A data table of weapons in any engine version, the meshes that it refers to, and the mappings that describe it. */
public final class SampleWeapons {
    public static final String TABLE = "/Game/Data/DT_Weapons";
    public static final String ROW_STRUCT = "/Script/Shooter.WeaponRow";

    /** The members of a row, each with its type as a tag and the mappings give it. No row stores the last. */
    private static final List<String> MEMBERS = List.of(
            "Damage Int",
            "Weight Float",
            "bAutomatic Bool",
            "Kind Enum EWeaponKind",
            "Label Text",
            "Mesh Object",
            "Icon SoftObject",
            "Muzzle Struct Vector",
            "Tags Array Name",
            "Ammo Map Name Int",
            "Price Int");

    private static final List<String> KINDS = List.of("Melee", "Ranged", "Thrown");
    private static final Map<String, Integer> TYPE_CODES = Map.ofEntries(
            Map.entry("Bool", 1),
            Map.entry("Int", 2),
            Map.entry("Float", 3),
            Map.entry("Object", 4),
            Map.entry("Name", 5),
            Map.entry("Array", 8),
            Map.entry("Struct", 9),
            Map.entry("Text", 11),
            Map.entry("SoftObject", 17),
            Map.entry("Map", 24),
            Map.entry("Enum", 26));

    /** One row. Its mesh is {@code /Game/Weapons/SM_} and its name. */
    public record Weapon(String name, int damage) {}

    public static final List<Weapon> RIFLE_AND_PISTOL = List.of(new Weapon("Rifle", 12), new Weapon("Pistol", 7));

    private SampleWeapons() {}

    public static SampleObjects table(EngineVersion engine, boolean unversioned, List<Weapon> weapons) {
        var sample = new SampleObjects(TABLE, engine, unversioned);
        byte[] rowStruct = sample.bytes(sample.object(ROW_STRUCT));
        var rows = new ByteWriter().i32(weapons.size());
        weapons.forEach(weapon -> rows.bytes(sample.bytes(weapon.name, row(sample, weapon))));
        byte[] properties = unversioned
                ? sample.bytes(hex("0003"), rowStruct)
                : sample.bytes(sample.tag("RowStruct", "Object", rowStruct), "None");
        return sample.export("DT_Weapons", "/Script/Engine.DataTable", properties, rows.toArray());
    }

    /** A mesh with no properties, and a few bytes in place of its geometry. */
    public static SampleObjects mesh(EngineVersion engine, boolean unversioned, String weapon) {
        var sample = new SampleObjects("/Game/Weapons/SM_" + weapon, engine, unversioned);
        return sample.export(
                "SM_" + weapon,
                "/Script/Engine.StaticMesh",
                unversioned ? hex("0001") : sample.bytes("None"),
                string(weapon));
    }

    /** Adds the table of a rifle and a pistol, their meshes, and that of a shotgun, which the table does not use. */
    public static Sample addTo(Sample pak, EngineVersion engine, boolean unversioned) {
        List.of("Rifle", "Pistol", "Shotgun")
                .forEach(weapon -> mesh(engine, unversioned, weapon).addTo(pak));
        return table(engine, unversioned, RIFLE_AND_PISTOL).addTo(pak);
    }

    /** An uncompressed {@code .usmap} of version 0 to 4. */
    public static byte[] mappings(int version) {
        List<String> names = new ArrayList<>();
        Function<String, Integer> name = text -> {
            names.add(text);
            return names.size() - 1;
        };
        var tables =
                new ByteWriter().i32(1).i32(name.apply("EWeaponKind")).littleEndian(KINDS.size(), version >= 3 ? 2 : 1);
        for (String kind : KINDS) {
            tables.littleEndian(KINDS.indexOf(kind), version >= 4 ? 8 : 0).i32(name.apply(kind));
        }
        tables.i32(2);
        struct(tables, name, "DataTable", List.of("RowStruct Object"));
        struct(tables, name, "WeaponRow", MEMBERS);
        var body = new ByteWriter().i32(names.size());
        names.forEach(
                text -> body.littleEndian(text.length(), version >= 2 ? 2 : 1).bytes(text.getBytes(UTF_8)));
        body.bytes(tables.toArray());
        var file = new ByteWriter().bytes(hex("c430")).u8(version).zeros(version >= 1 ? 4 : 0);
        return file.u8(0)
                .i32(body.size())
                .i32(body.size())
                .bytes(body.toArray())
                .toArray();
    }

    private static void struct(ByteWriter out, Function<String, Integer> name, String struct, List<String> members) {
        out.i32(name.apply(struct)).i32(-1).littleEndian(members.size(), 2).littleEndian(members.size(), 2);
        for (String member : members) {
            String[] words = member.split(" ", -1);
            out.littleEndian(members.indexOf(member), 2).u8(1).i32(name.apply(words[0]));
            for (int i = 1; i < words.length; i++) {
                if (TYPE_CODES.containsKey(words[i])) {
                    // An enum's underlying type is a byte, whose code is 0.
                    out.u8(TYPE_CODES.get(words[i])).zeros(words[i].equals("Enum") ? 1 : 0);
                } else {
                    out.i32(name.apply(words[i]));
                }
            }
        }
    }

    private static byte[] row(SampleObjects sample, Weapon weapon) {
        String meshPackage = "/Game/Weapons/SM_" + weapon.name;
        String mesh = meshPackage + ".SM_" + weapon.name;
        var muzzle = new ByteWriter();
        for (float coordinate : new float[] {1.5f, 0, -2}) {
            boolean isDouble = sample.engine.isAtLeast(EngineVersion.UE5_0);
            muzzle.littleEndian(
                    isDouble ? Double.doubleToLongBits(coordinate) : Float.floatToIntBits(coordinate),
                    isDouble ? 8 : 4);
        }
        List<byte[]> values = List.of(
                sample.bytes(weapon.damage),
                sample.bytes(Float.floatToIntBits(3.5f)),
                hex("01"),
                sample.unversioned ? hex("01") : sample.bytes("EWeaponKind::Ranged"),
                sample.bytes(0, hex("00"), string("Weapons"), string(weapon.name), string("The " + weapon.name)),
                sample.bytes(sample.object(mesh)),
                sample.engine.isAtLeast(EngineVersion.UE5_1)
                        ? sample.bytes(meshPackage, "SM_" + weapon.name, 0)
                        : sample.bytes(mesh, 0),
                muzzle.toArray(),
                sample.bytes(2, "Gun", "Tier_2"),
                sample.bytes(0, 1, "Bullet", 30));
        var row = new ByteWriter().littleEndian(values.size() << 9 | 0x100, sample.unversioned ? 2 : 0);
        for (int i = 0; i < values.size(); i++) {
            String[] member = MEMBERS.get(i).split(" ", 2);
            row.bytes(sample.unversioned ? values.get(i) : sample.tag(member[0], member[1], values.get(i)));
        }
        return row.bytes(sample.unversioned ? new byte[0] : sample.bytes("None"))
                .toArray();
    }
}
