package dev.pakfs.tests.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.game.keys.Keys;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.containers.EngineFilesTest;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.KeyGuid;
import dev.pakfs.vfs.tree.Layer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Containers served with {@code --exact} hold the same files as the shipped ones, each in windows of its own. */
class SpreadTest extends MountTestBase {
    private static final String PAKS = "G/Content/Paks";
    private static final String KEY = Sample.hex(1);

    private Path staged;

    @BeforeEach
    void stage() {
        staged = temp.resolve("staged");
        paks = staged.resolve(PAKS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"256K", "1G"})
    void everyVersionAndCipherReadsTheSameSpreadOutEvenBeyond4GiB(String window) throws IOException {
        for (PakVersion version : PakVersion.values()) {
            Sample sample = sample(version + ".pak").version(version);
            if (version.has(PakVersion.Feature.BLOCKS)) {
                sample.codec(Codec.ZLIB);
                filled(sample(version + "-ecb.pak")
                                .version(version)
                                .codec(Codec.ZLIB)
                                .encrypted(1))
                        .write();
            }
            if (version.has(PakVersion.Feature.DELETE_RECORDS)) {
                sample.delete("gone");
            }
            filled(sample).write();
        }
        filled(ctr(sample("ctr.pak").version(PakVersion.V15))).write();
        filled(sample("hashed.pak").layout(new PakWriter.Layout(PakVersion.V11, false, false, false)))
                .write();
        for (int version = 1; version <= 10; version++) {
            filled(sample("toc" + version + ".utoc")
                            .layout(IoStoreWriter.Layout.of(version))
                            .codec(Codec.ZLIB))
                    .write();
        }
        filled(ctr(sample("ctr-toc.utoc").layout(IoStoreWriter.Layout.of(10)))).write();
        filled(sample("parts.utoc").layout(partitioned())).write();

        Run.program(mountCommand("--view", "build", "--exact", "--window", window, staged, "--key", KEY))
                .quietly();

        for (Path shipped : containers(paks)) {
            Path spread = mnt.resolve(PAKS).resolve(shipped.getFileName());
            assertThat(contents(spread, List.of("--key", KEY)))
                    .as("%s", shipped)
                    .isNotEmpty()
                    .isEqualTo(contents(shipped, List.of("--key", KEY)));
            Run.pakfs("verify", spread, "--key", KEY).succeeded();
        }
        assertThat(Files.size(mnt.resolve(PAKS).resolve("11.pak")))
                .isGreaterThan(window.equals("1G") ? 6L << 30 : 6L << 18);
    }

    @Test
    void theEnginesContainersReadTheSameSpreadOut() throws IOException {
        Path fixtures = Needs.shared().resolve("fixtures");
        Run.program(mountCommand("--view", "build", "--exact", fixtures, EngineFilesTest.KEYS))
                .quietly();

        List<Path> all = containers(fixtures);
        for (Path shipped : all) {
            Path spread = mnt.resolve(fixtures.relativize(shipped));
            assertThat(contents(spread, EngineFilesTest.KEYS))
                    .as("%s", shipped)
                    .isEqualTo(contents(shipped, EngineFilesTest.KEYS));
        }
        assertThat(all).hasSizeGreaterThan(50);
    }

    @Test
    void aWindowHoldsOneEntryAndZerosAndAChangedIndexGetsANewIv() throws IOException {
        sample("a.utoc")
                .file("G/Content/A.uasset", "first")
                .file("G/Content/B.uasset", "second")
                .write();
        byte[] shipped = Files.readAllBytes(
                filled(ctr(sample("ctr.pak").version(PakVersion.V15))).write());
        mount("--view", "build", "--exact", "--window", "8K", staged, "--key", KEY);

        byte[] window = read(PAKS + "/a.ucas", 8192, 8192);
        assertThat(new String(window, 0, 6, UTF_8)).isEqualTo("second");
        assertThat(Arrays.copyOfRange(window, 16, 8192)).containsOnly(0);
        byte[] spread = Files.readAllBytes(mnt.resolve(PAKS + "/ctr.pak"));
        for (int fromEnd = 12; fromEnd <= 36; fromEnd += 12) {
            assertThat(Arrays.copyOfRange(spread, spread.length - fromEnd, spread.length - fromEnd + 12))
                    .isNotEqualTo(Arrays.copyOfRange(shipped, shipped.length - fromEnd, shipped.length - fromEnd + 12));
        }
    }

    @Test
    void whatCannotBeSpreadIsServedAsShippedWithAWarningAndGivesCandidates() throws IOException {
        filled(sample("signed.pak")).write();
        Files.writeString(paks.resolve("signed.sig"), "signature");
        sign(filled(sample("parts.utoc").layout(partitioned())).write());
        sign(filled(sample("whole.utoc")).write());
        filled(sample("locked.pak").encrypted(1)).write();
        Path trace = temp.resolve("trace");

        Outcome run = Run.program(
                        Run.LAUNCHER, "run", staged, "--exact", "--trace", trace, "--", "sh", "-ec", """
                cd G/Content/Paks
                for file in signed.pak parts.utoc parts.ucas locked.pak; do cmp $file "$0/$file"; done
                cmp -n 144 whole.utoc "$0/whole.utoc"
                head -c 262144 whole.ucas >/dev/null
                """, paks)
                .succeeded();

        assertThat(run.err().lines())
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains("signed.pak", "signed", "candidates"),
                        line -> assertThat(line).contains("parts.utoc", "signed", "candidates"),
                        line -> assertThat(line).contains("locked.pak", "--key", "served as it is"));
        List<String> opens = Files.readAllLines(trace).stream()
                .filter(line -> line.contains("\"open\"") && !line.contains("\"staged\":"))
                .toList();
        assertThat(opens)
                .filteredOn(line -> line.contains("signed.pak"))
                .hasSize(6)
                .allMatch(line -> line.contains("\"candidate\":true"));
        assertThat(opens)
                .filteredOn(line -> line.contains("whole.utoc"))
                .singleElement()
                .matches(line -> !line.contains("candidate"));
    }

    @Test
    void aContainerThatWouldPassTheFormatsLimitAsksForASmallerWindow() {
        Sample sample = sample("many.utoc");
        IntStream.range(0, 1100).forEach(number -> sample.file("G/Content/P" + number + ".uasset", "p" + number));
        sample.write();

        Outcome run = Run.program(Run.LAUNCHER, "run", staged, "--exact", "--window", "1G", "--", "true")
                .succeeded();

        assertThat(run.err()).hasLineCount(1).contains("many.utoc", "1 TiB", "smaller --window", "candidates");
    }

    private static IoStoreWriter.Layout partitioned() {
        return new IoStoreWriter.Layout(new TocVersion(8), 400_000, true);
    }

    private static Sample ctr(Sample sample) {
        return sample.codec(Codec.ZLIB).with(options -> options.withKey(CipherMode.CTR, Sample.KEY, KeyGuid.DEFAULT));
    }

    private static Sample filled(Sample sample) {
        int seed = 0;
        for (int size : new int[] {1, 17, 65_536, 300_000, 270_001, 5000}) {
            sample.file(
                    "G/Content/F" + size + ".uasset",
                    seed++ % 2 == 0 ? Sample.noise(size, seed) : Sample.prose(size, seed));
        }
        return sample;
    }

    /** Adds a signature section of zeros, which lies just before the directory index. */
    private static void sign(Path toc) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(toc)).order(ByteOrder.LITTLE_ENDIAN);
        int at = bytes.limit() - 24 * bytes.getInt(24) - bytes.getInt(48);
        bytes.put(80, (byte) (bytes.get(80) | 4));
        var signed = new ByteWriter().bytes(bytes.array(), 0, at).i32(8).zeros(16 + 20 * bytes.getInt(28));
        Files.write(toc, signed.bytes(bytes.array(), at, bytes.limit() - at).toArray());
    }

    private static List<Path> containers(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().matches(".*\\.(pak|utoc)"))
                    .sorted()
                    .toList();
        }
    }

    /** Every entry's path and hash, the nameless ones too. */
    private static List<String> contents(Path container, List<String> keys) throws IOException {
        var ring =
                Keys.gather(keys.stream().filter(word -> !word.equals("--key")).toList(), List.of(), null);
        List<String> lines = new ArrayList<>();
        try (Build build = Build.openReadable(List.of(Source.of(container)), BuildOptions.of(ring, line -> {}))) {
            assertThat(build.unreadable()).isEmpty();
            for (Layer layer : build.tree().layers()) {
                for (int index = 0; index < layer.container().names().size(); index++) {
                    var entry = new Entry(layer, index);
                    try (Content content = entry.open()) {
                        lines.add(entry.path() + " " + entry.isDeleteRecord()
                                + HexFormat.of().formatHex(Sha1.of(content)));
                    }
                }
            }
        }
        return lines;
    }
}
