package dev.pakfs.tests.fuzz;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.pak.Pak;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.pak.SpreadPak;
import dev.pakfs.pak.StoredEntries;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.testing.InMemoryStorage;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyGuid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A whole pak. Its plain indexes get the hashes that fit them, or no change would get as far as a parser. */
final class PakTarget extends ContainerTarget {
    PakTarget(Path folder) {
        super(folder);
    }

    @Override
    List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (PakVersion version : PakVersion.values()) {
            add(seeds, sample("a.pak").version(version));
            if (version.has(PakVersion.Feature.DELETE_RECORDS)) {
                CipherMode cipher = version.has(PakVersion.Feature.CIPHER_CHOICE) ? CipherMode.CTR : CipherMode.ECB;
                for (int choice = 0; choice < 4; choice++) {
                    add(
                            seeds,
                            sample("a.pak")
                                    .delete("G/gone")
                                    .codec(choice == 2 ? Codec.NONE : Codec.ZLIB)
                                    .with(options -> options.withKey(cipher, Sample.KEY, KeyGuid.DEFAULT))
                                    .layout(new PakWriter.Layout(version, choice > 0, choice == 3, choice != 1)));
                }
            }
        }
        for (Codec codec : List.of(Codec.GZIP, Codec.ZSTD, Codec.LZ4)) {
            add(seeds, sample("a.pak").codec(codec));
        }
        return seeds;
    }

    private static void add(List<byte[]> seeds, Sample sample) throws IOException {
        seeds.add(Files.readAllBytes(sample.write()));
    }

    @Override
    List<byte[]> engineSeeds(Path fixtures) throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Path pak : filesIn(fixtures, ".pak")) {
            seeds.add(Files.readAllBytes(pak));
        }
        return seeds;
    }

    @Override
    void use(byte[] input) throws PakfsException {
        var file = new InMemoryStorage("a.pak", ContainerEdits.withIndexHashes(input));
        try (Pak pak = Pak.open(file, context())) {
            explore(pak);
            StoredEntries.of(file, context().keys());
            try (Pak spread = Pak.open(SpreadPak.of(file, context().keys(), WINDOW), context())) {
                compare(pak, spread);
            }
        }
    }
}
