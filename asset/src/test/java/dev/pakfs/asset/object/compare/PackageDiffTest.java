package dev.pakfs.asset.object.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.asset.FixtureBuild;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.ObjectFixtures;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleObjects;
import dev.pakfs.samples.SampleWeapons;
import dev.pakfs.samples.SampleWeapons.Weapon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackageDiffTest {
    @TempDir
    Path temp;

    @Test
    void rowsGoByKey() throws IOException {
        PackageDiff diff = between(
                table(false, new Weapon("Rifle", 12), new Weapon("Pistol", 7)),
                table(false, new Weapon("Shotgun", 30), new Weapon("Rifle", 14)),
                SampleWeapons.TABLE);

        assertThat(diff.changes())
                .extracting(ValueChange::property)
                .containsExactly("Rifle.Damage", "Pistol", "Shotgun");
        assertThat(words(diff.changes()).get(0)).isEqualTo("Rifle.Damage: 12 -> 14");
        assertThat(diff.changes().get(1).after()).isNull();
        assertThat(diff.changes().get(2).before()).isNull();
    }

    @Test
    void otherBytesMayHoldTheSameValues() throws IOException {
        var rifle = new Weapon("Rifle", 12);
        var pistol = new Weapon("Pistol", 7);

        assertThat(between(table(false, rifle, pistol), table(false, pistol, rifle), SampleWeapons.TABLE)
                        .isEmpty())
                .isTrue();
    }

    @Test
    void whatCannotBeDecodedIsNeverCalledTheSame() throws IOException {
        Function<String, SampleObjects> mesh = geometry -> new SampleObjects("/Game/A", EngineVersion.UE5_5, true)
                .export("A", "/Script/Engine.StaticMesh", SampleObjects.hex("0001"), SampleObjects.hex(geometry));

        PackageDiff tails = between(mesh.apply("01"), mesh.apply("02"), "/Game/A");
        PackageDiff unmapped =
                between(table(true, new Weapon("Rifle", 1)), table(true, new Weapon("Rifle", 2)), SampleWeapons.TABLE);

        assertThat(tails.undecodedChanges()).containsExactly("A");
        assertThat(unmapped.changes()).isEmpty();
        assertThat(unmapped.errors()).singleElement().asString().contains("--mappings");
    }

    @Test
    void aModThatOnlyRepointsNativeDataCarriesTheMerge() throws IOException {
        try (FixtureBuild base = meshWith("Stone");
                FixtureBuild lower = meshWith("Gold");
                FixtureBuild higher = meshWith("Stone")) {
            PackageMerge merge = PackageMerge.of(copyIn(base), List.of(copyIn(lower), copyIn(higher)));

            assertThat(merge.carrier()).isZero();
            assertThat(merge.clashes()).isEmpty();
        }
    }

    /** Every such mesh has the same export data, whose reference leads to the material. */
    private FixtureBuild meshWith(String material) throws IOException {
        var mesh = new SampleObjects("/Game/A", EngineVersion.UE5_5, true);
        byte[] tail = mesh.bytes(mesh.object("/Game/" + material + "." + material));
        mesh.export("A", "/Script/Engine.StaticMesh", SampleObjects.hex("0001"), tail);
        return new FixtureBuild(mesh.addTo(Sample.at(Files.createTempDirectory(temp, "build"), "a.pak"))
                .write());
    }

    private static PackageMerge.Copy copyIn(FixtureBuild build) throws IOException {
        return new PackageMerge.Copy(
                "mod",
                ObjectFixtures.decoder(build, Mappings.NONE),
                build.graph().named("/Game/A"),
                false);
    }

    @Test
    void oneInsertionIntoAnArrayIsOneChange() {
        List<ValueChange> changes = ValueDiff.between(
                "Tags", Value.texts(List.of("a", "c", "d")), Value.texts(List.of("a", "b", "c", "d")));

        assertThat(words(changes)).containsExactly("Tags[1]: none -> \"b\"");
    }

    private static List<String> words(List<ValueChange> changes) {
        return changes.stream()
                .map(change -> change.property() + ": " + change.beforeJson().orElse("none") + " -> "
                        + change.afterJson().orElse("none"))
                .toList();
    }

    private static SampleObjects table(boolean unversioned, Weapon... weapons) {
        return SampleWeapons.table(EngineVersion.UE5_5, unversioned, List.of(weapons));
    }

    private PackageDiff between(SampleObjects before, SampleObjects after, String name) throws IOException {
        Path folder = Files.createTempDirectory(temp, "builds");
        try (var old = new FixtureBuild(
                        before.addTo(Sample.at(folder, "old.pak")).write());
                var now = new FixtureBuild(
                        after.addTo(Sample.at(folder, "new.pak")).write())) {
            return PackageDiff.between(
                    ObjectFixtures.decoder(old, Mappings.NONE),
                    old.graph().named(name),
                    ObjectFixtures.decoder(now, Mappings.NONE),
                    now.graph().named(name));
        }
    }
}
