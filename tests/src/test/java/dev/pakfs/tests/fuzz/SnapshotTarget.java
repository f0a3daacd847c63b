package dev.pakfs.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.codec.Codec;
import dev.pakfs.codec.Compressor;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.patch.PatchCosts;
import dev.pakfs.patch.PatchOptions;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.diff.Diff;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.inventory.Snapshot;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** The body of a snapshot, which gets its lead and its gzip here; and the patch from it to a build. */
final class SnapshotTarget extends BuildTarget {
    private static final byte[] MAGIC = "pakfs snapshot\r\n".getBytes(UTF_8);

    private final Inventory current = Inventory.of("build", build.tree());
    private final JobContext shop = new JobContext(
            BuildOptions.of(context().keys(), warning -> {}),
            1,
            null,
            true,
            (task, size) -> new JobContext.Task(bytes -> {}, () -> {}),
            note -> {});

    SnapshotTarget(Path folder) throws IOException {
        super(folder);
    }

    @Override
    List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Sample old : List.of(
                Sample.at(folder, "1/a.utoc").codec(Codec.ZLIB),
                Sample.at(folder, "2/a.utoc").layout(IoStoreWriter.Layout.of(3)),
                Sample.at(folder, "3/a.utoc").encrypted(1),
                Sample.at(folder, "4/a.pak").version(PakVersion.V6),
                Sample.at(folder, "5/a_1_P.pak").encrypted(1))) {
            old.add(SamplePackage.of("/Game/A"), SampleZenHeader.UE5_6)
                    .add(SamplePackage.of("/Game/B"), SampleZenHeader.UE5_6)
                    .file("G/gone", "c");
            Path snapshot = folder.resolve("seed");
            Run.pakfs("snapshot", old.write(), "-o", snapshot, "--key", Sample.hex(1))
                    .succeeded();
            seeds.add(bodyOf(snapshot));
        }
        seeds.add(bodyOf(Needs.ROOT.resolve("tests/src/test/releases/0.1.0/stored/plain.snapshot")));
        return seeds;
    }

    private static byte[] bodyOf(Path snapshot) throws IOException {
        try (InputStream in = Files.newInputStream(snapshot)) {
            in.skipNBytes(MAGIC.length + 4L);
            return new GZIPInputStream(in).readAllBytes();
        }
    }

    /** Each packs a patch. */
    @Override
    int slice() {
        return 300;
    }

    @Override
    void use(byte[] input) throws IOException {
        try {
            useAs(2, input);
        } catch (PakfsException e) {
            useAs(1, input);
        }
    }

    private void useAs(int version, byte[] body) throws IOException {
        Inventory old = Snapshot.read(saved(new ByteWriter()
                .bytes(MAGIC)
                .i32(version)
                .bytes(Compressor.of(Codec.GZIP).compress(body))
                .toArray()));
        check(!diff(old, old).changesContent(), "a snapshot equals itself");
        diff(current, old);
        diff(old, current);
    }

    private Diff diff(Inventory before, Inventory after) throws IOException {
        var comparison = new Comparison(before, after, false, shop);
        return Diff.of(comparison, PatchCosts.of(comparison, PatchOptions.DEFAULT));
    }
}
