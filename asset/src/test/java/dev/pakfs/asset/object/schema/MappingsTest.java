package dev.pakfs.asset.object.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.asset.object.ObjectFixtures;
import dev.pakfs.samples.SampleObjects;
import dev.pakfs.samples.SampleWeapons;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MappingsTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void everyVersionGivesTheSameTypes(int version) throws PakfsException {
        Mappings mappings = Mappings.parse(SampleWeapons.mappings(version), "a.usmap");

        assertThat(mappings.struct(TypeName.named("weaponrow"))
                        .orElseThrow()
                        .slot(9)
                        .type())
                .hasToString("Map<Name, Int>");
        assertThat(mappings.enumeration(TypeName.named("EWeaponKind"))
                        .orElseThrow()
                        .label(2))
                .isEqualTo("Thrown");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Oodle", "Brotli", "Zstandard"})
    void everyCompressionGivesTheSameBody(String method) throws IOException {
        Mappings mappings =
                Mappings.read(ObjectFixtures.folder().resolve("UE5_8/Mappings/CUE4ParseFixtures-" + method + ".usmap"));

        assertThat(mappings.fingerprint()).isEqualTo(ObjectFixtures.mappings().fingerprint());
        assertThat(mappings.struct(TypeName.named("Texture2D"))
                        .orElseThrow()
                        .slot(5)
                        .name())
                .isEqualTo("LightingGuid");
    }

    @Test
    void extensionsGiveEnumValuesAndPackages() throws PakfsException {
        // Name 0 is the enum's own, and names 1 to 3 are its labels.
        byte[] values = new ByteWriter().u8(0).i32(1).i32(1).i32(3).i64(40).toArray();
        byte[] packages = new ByteWriter().u8(0).i32(1).i32(2).i32(0).toArray();
        var file = new ByteWriter()
                .bytes(SampleWeapons.mappings(3))
                .bytes("CEXT".getBytes(UTF_8))
                .u8(0)
                .i32(3);
        file.bytes("ELSE".getBytes(UTF_8)).i32(2).zeros(2);
        file.bytes("ENVP".getBytes(UTF_8)).i32(values.length).bytes(values);
        file.bytes("PPTH".getBytes(UTF_8)).i32(packages.length).bytes(packages);

        Mappings mappings = Mappings.parse(file.toArray(), "a.usmap");

        EnumSchema kinds = mappings.enumeration(TypeName.named("EWeaponKind")).orElseThrow();
        assertThat(kinds.labels()).containsExactly("Thrown");
        assertThat(kinds.value("Thrown")).isEqualTo(40);
        assertThat(mappings.packageOf(TypeName.named("EWeaponKind"))).contains("Ranged");
    }

    @ParameterizedTest
    @CsvSource({
        "7b7d, does not begin as a .usmap file does",
        "c43009, version 9",
        "c43000 07 00000000 00000000, compression method 7",
        "c43000 03 00000000 ffffff7f, the limit is",
        "c43000 02 01000000 10000000 ff, compressed data",
        "c43000 00 00000000 00000000 ffffff0f, does not fit"
    })
    void whatIsNoSoundUsmapIsRefusedByName(String bytes, String cause) {
        assertThatThrownBy(() -> Mappings.parse(SampleObjects.hex(bytes), "a.usmap"))
                .hasMessageStartingWith("a.usmap: ")
                .hasMessageContaining(cause);
    }
}
