package dev.pakfs.tests.fuzz;

import dev.pakfs.asset.object.DataFile;
import dev.pakfs.asset.object.locale.Locres;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.asset.object.schema.Schema;
import dev.pakfs.asset.object.schema.TypeName;
import dev.pakfs.samples.SampleDataFiles;
import dev.pakfs.samples.SampleWeapons;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@code .usmap}, {@code .locres}, {@code .locmeta} or asset registry, told apart by its first byte. */
final class DataFileTarget extends FuzzTarget {
    DataFileTarget(Path folder) {
        super(folder);
    }

    @Override
    List<byte[]> seeds() {
        return Stream.of(
                        IntStream.rangeClosed(0, 4).mapToObj(SampleWeapons::mappings),
                        IntStream.rangeClosed(0, 3).mapToObj(SampleDataFiles::locres),
                        IntStream.of(7, 8, 15, 17, 24).mapToObj(SampleDataFiles::registry),
                        Stream.of(SampleDataFiles.locmeta()))
                .flatMap(files -> files)
                .toList();
    }

    @Override
    void use(byte[] input) throws PakfsException {
        switch (input.length == 0 ? 0 : input[0] & 0xFF) {
            case 0xC4 -> {
                Mappings mappings = Mappings.parse(input, "input");
                mappings.struct(TypeName.named("WeaponRow")).ifPresent(Schema::slotNumbers);
                mappings.enumeration(TypeName.named("EWeaponKind"));
            }
            case 0xE7 -> DataFile.ASSET_REGISTRY.json(input, "input");
            case 0x4F -> DataFile.LOCMETA.json(input, "input");
            default -> {
                Locres locres = Locres.read(input, "input");
                check(
                        Arrays.equals(Locres.read(locres.write(), "output").json(), locres.json()),
                        "a .locres is written as it was read");
            }
        }
    }
}
