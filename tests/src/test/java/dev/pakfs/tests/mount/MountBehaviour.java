package dev.pakfs.tests.mount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.codec.Codec;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.mount.jnr.FuseLibrary;
import dev.pakfs.mount.jnr.JnrBackend;
import dev.pakfs.mount.kernel.KernelBackend;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.ContainerEdits;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.AccessListener;
import dev.pakfs.vfs.tree.KeyRing;
import dev.pakfs.vfs.tree.TreeView;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program sees in a mount. Both back ends pass it. */
abstract class MountBehaviour extends MountTestBase {
    @Test
    void readsAreExactAtEveryEdge() throws IOException {
        int[] sizes = {0, 1, 15, 17, 65535, 65536, 65537, 131_073, 3_000_001};
        for (String format : List.of("pak", "utoc")) {
            Sample sample = sample("a." + format).codec(Codec.ZLIB).encrypted(1);
            Arrays.stream(sizes).forEach(size -> sample.file(format + size, Sample.prose(size, size)));
            sample.write();
        }
        mount(paks, "--key", Sample.hex(1));

        for (String format : List.of("pak", "utoc")) {
            for (int size : sizes) {
                byte[] expected = Sample.prose(size, size);
                for (int start : new int[] {65_530, Math.max(0, size - 3), size, size + 70_000}) {
                    assertThat(read(format + size, start, 20))
                            .isEqualTo(Arrays.copyOfRange(expected, Math.min(start, size), Math.min(start + 20, size)));
                }
                assertThat(mnt.resolve(format + size)).hasSize(size).hasBinaryContent(expected);
            }
        }
    }

    @Test
    void lookupIgnoresCaseListingsKeepItAndInodesAreStable() throws IOException {
        sample("a.pak")
                .file("G/Content/A.txt", "a")
                .file("G/Content/B.txt", "b")
                .write();
        String inodes = "cd \"$1\"; stat -c %i . G G/Content G/Content/A.txt G/Content/B.txt";
        mount(paks);

        assertThat(text("g/CONTENT/a.TXT")).isEqualTo("a");
        assertThat(mnt.resolve("g/content").toFile().list()).containsOnly("A.txt", "B.txt");
        assertThat(mnt.resolve("G/missing")).doesNotExist();
        assertThat(Files.isSameFile(mnt.resolve("g/content/a.txt"), mnt.resolve("G/Content/A.txt")))
                .isTrue();
        List<String> first = Run.shell(inodes, mnt).lines();
        unmount();
        mount(paks);
        assertThat(Run.shell(inodes, mnt).lines()).doesNotHaveDuplicates().isEqualTo(first);
    }

    @Test
    void itIsReadOnlyAndKnowsItsSizeAndOrigins() throws IOException {
        sample("base.pak")
                .codec(Codec.ZSTD)
                .file("a", Sample.prose(40_960, 1))
                .file("b", "old")
                .write();
        sample("mods/a_P.pak").file("b", "new").write();
        mount(paks);

        assertThatThrownBy(() -> Files.writeString(mnt.resolve("a"), "")).hasMessageContaining("Read-only");
        assertThatThrownBy(() -> Files.createDirectory(mnt.resolve("c"))).hasMessageContaining("Read-only");
        assertThat(Run.program("stat", "-f", "-c", "%b %S %f %c", mnt).quietly())
                .isEqualTo("11 4096 0 2\n");
        assertThat(Run.python("""
                import os, sys
                for path in sys.argv[1:]:
                    print(*(name + '=' + os.getxattr(path, name).decode() for name in os.listxattr(path)))
                """, mnt.resolve("a"), mnt.resolve("b"), mnt).lines())
                .containsExactly(
                        "user.pakfs.container=base.pak user.pakfs.codec=zstd",
                        "user.pakfs.container=mods/a_P.pak user.pakfs.codec=none",
                        "");
        assertThat(Run.python("import os, sys; os.getxattr(sys.argv[1], 'user.x')", mnt.resolve("a"))
                        .err())
                .contains("No data");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--fileopen-log", "--trace"})
    void mappingDirectReadsAndProgramsWorkWhileRecording(String log) throws IOException {
        Path plain = Files.write(temp.resolve("plain"), Sample.prose(400_000, 1));
        sample("a.pak").codec(Codec.ZLIB).file("a", Files.readAllBytes(plain)).write();
        Path loose = Files.createDirectory(temp.resolve("loose"));
        Run.shell("cp /bin/echo \"$1\"; cp \"$(ldd /bin/bash | awk '/libtinfo/ {print $3}')\" \"$1/lib.so\"", loose)
                .quietly();
        mount(paks, loose, log, temp.resolve("log"));

        Run.python("""
                import ctypes, mmap, sys
                file = open(sys.argv[1] + '/a', 'rb')
                assert mmap.mmap(file.fileno(), 0, mmap.MAP_SHARED, mmap.PROT_READ)[:] == open(sys.argv[2], 'rb').read()
                ctypes.CDLL(sys.argv[1] + '/lib.so')
                """, mnt, plain).quietly();
        Run.shell("dd if=\"$1/a\" iflag=direct bs=70001 status=none | cmp - \"$2\"", mnt, plain)
                .quietly();
        assertThat(Run.program(mnt.resolve("echo"), "hello").quietly()).isEqualTo("hello\n");
        assertThat(Files.isExecutable(mnt.resolve("a"))).isFalse();
    }

    @Test
    void theFileOpenLogListsFirstOpensInTheEnginesFormatWhileMounted() throws Exception {
        sample("a.pak")
                .file("G/Z.ini", "z")
                .file("G/A.ini", "a")
                .file("G/Untouched", "")
                .write();
        Path log = Files.writeString(temp.resolve("open.log"), "an earlier run");
        mount(paks, "--fileopen-log", log);

        Run.shell("cd \"$1\"; ls -lR >/dev/null; cat g/z.INI G/A.ini G/Z.ini; ! cat G/Missing", mnt)
                .succeeded();

        Run.waitUntil(() -> Files.readAllLines(log).size() >= 2);
        unmount();
        assertThat(Files.readString(log)).isEqualTo("\"../../../G/Z.ini\" 1\n\"../../../G/A.ini\" 2\n");
        assertThat(mnt).doesNotExist();
    }

    @Test
    void theTraceHasEveryOpenAndReadWithItsProcess() throws IOException {
        sample("a.pak").file("a", "hello").write();
        Instant start = Instant.now();
        mount(paks, "--trace", temp.resolve("trace"));

        assertThat(text("a") + text("a")).isEqualTo("hellohello");
        unmount();

        List<JsonObject> events = Files.readAllLines(temp.resolve("trace")).stream()
                .map(line -> JsonParser.parseString(line).getAsJsonObject())
                .toList();
        assertThat(events).map(event -> event.get("op").getAsString()).containsExactly("open", "read", "open", "read");
        assertThat(events).allSatisfy(event -> {
            assertThat(Instant.parse(event.get("time").getAsString())).isBetween(start, Instant.now());
            assertThat(event.toString())
                    .contains(
                            "\"pid\":" + ProcessHandle.current().pid() + ",",
                            "\"process\":\"java\"",
                            "\"path\":\"a\"",
                            "\"container\":\"a.pak\"");
        });
    }

    @Test
    void aDamagedBlockGivesAnErrorForThatReadAloneAndNeverAShortFile() throws IOException {
        byte[] large = Sample.prose(1 << 20, 1);
        Path pak = sample("a.pak").codec(Codec.ZLIB).file("large", large).write();
        ContainerEdits.flip(pak, (int) Files.size(pak) * 17 / 32);
        ContainerEdits.flip(
                sample("b.pak")
                        .codec(Codec.ZLIB)
                        .file("small", Sample.prose(9000, 1))
                        .write(),
                500);
        mount(paks);

        for (String name : List.of("small", "large")) {
            assertThat(Run.program("cat", mnt.resolve(name)).err()).contains("Input/output error");
        }
        assertThat(mnt.resolve("small")).hasSize(9000);
        assertThat(read("large", 7 << 16, 1 << 16)).isEqualTo(Arrays.copyOfRange(large, 7 << 16, 8 << 16));
        assertThat(read("large", 9 << 16, 1 << 16)).isEqualTo(Arrays.copyOfRange(large, 9 << 16, 10 << 16));
        assertThat(Run.pakfs("status", mnt).quietly()).contains("a.pak: cannot read large", "b.pak: cannot read small");
    }

    @Test
    void namesBeyondAsciiAndOddFoldersWorkUnderTheCLocale() throws IOException {
        Path build = Sample.at(temp, "my 构建, 1/a.pak")
                .file("地图/关卡.umap", "level")
                .write()
                .getParent();
        mnt = temp.resolve("my 挂载, 1");
        for (int round = 0; round < 2; round++) {
            Run.program("env", "LANG=C", "LC_ALL=C", mountCommand(build, "--fileopen-log", temp.resolve("日志")))
                    .quietly();

            assertThat(mnt.resolve("地图").toFile().list()).containsExactly("关卡.umap");
            assertThat(text("地图/关卡.umap")).isEqualTo("level");
            Run.program("env", "LANG=C", "LC_ALL=C", Run.LAUNCHER, "unmount", mnt)
                    .quietly();
            assertThat(isMounted()).isFalse();
            assertThat(temp.resolve("日志")).content(UTF_8).contains("地图/关卡.umap");
        }
    }

    @Test
    void sixtyFourReadersOfTheSameFilesGetTheRightBytesFromAFewThreads() throws Exception {
        Sample pak = sample("a.pak").codec(Codec.ZSTD);
        List<byte[]> files =
                IntStream.range(0, 100).mapToObj(i -> Sample.prose(i * 3001, i)).toList();
        IntStream.range(0, 100).forEach(i -> pak.file("f" + i, files.get(i)));
        long pid = mount(pak.write(), "--cache-size", "1M");
        ExecutorService readers = Executors.newFixedThreadPool(64);
        Callable<Void> readAll = () -> {
            for (int i = 0; i < 100; i++) {
                assertThat(Arrays.mismatch(Files.readAllBytes(mnt.resolve("f" + i)), files.get(i)))
                        .isEqualTo(-1);
            }
            return null;
        };

        for (Future<Void> reader : readers.invokeAll(Collections.nCopies(64, readAll))) {
            reader.get();
        }
        readers.shutdown();

        assertThat(new File("/proc/" + pid + "/task").list().length)
                .isLessThan(30 + 3 * Runtime.getRuntime().availableProcessors());
        assertThat(Files.readString(Path.of("/proc/" + pid + "/maps"))).doesNotContain(temp.toString());
    }

    @Test
    void aWalkGetsTheRightBytesAndLogsOnlyWhatItOpened() throws IOException {
        Sample pak = sample("a.pak").codec(Codec.ZSTD);
        IntStream.range(100, 400).forEach(i -> pak.file("f" + i, Sample.prose(100 * i, i)));
        mount(pak.write(), "--fileopen-log", temp.resolve("log"));

        assertThat(mnt.toFile().list()).hasSize(300);
        IntStream.range(100, 300)
                .forEach(i -> assertThat(mnt.resolve("f" + i)).hasBinaryContent(Sample.prose(100 * i, i)));
        unmount();

        assertThat(Files.readAllLines(temp.resolve("log"))).hasSize(200);
    }

    @Test
    void aHugeFolderOverThreeLayersListsEachNameOnceAndDecodesNothing() throws IOException {
        for (int layer = 0; layer < 3; layer++) {
            Sample pak = sample("a_" + layer + "_P.pak").encrypted(1);
            IntStream.range(30_000 * layer, 30_000 * layer + 40_000).forEach(i -> pak.file("d/File" + i, "x"));
            pak.write();
        }
        mount(paks, "--key", Sample.hex(1), "--fileopen-log", temp.resolve("log"));

        assertThat(Run.shell("ls -l \"$1/d\" | awk '$5 == 1 {print $NF}' | sort | uniq -u | wc -l", mnt)
                        .quietly())
                .isEqualTo("100000\n");
        for (int i = 0; i < 10_000; i++) {
            assertThat(Files.exists(mnt.resolve("d/FILE" + i)) && !Files.exists(mnt.resolve("d/None" + i)))
                    .isTrue();
        }
        assertThat(status().get("bytesRead").getAsLong()).isZero();
        unmount();
        assertThat(temp.resolve("log")).isEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(strings = {"kill -TERM $2", "kill -INT $2", "umount \"$1\"", "fusermount3 -u \"$1\""})
    void everyWayOfEndingItIsClean(String ending) throws Exception {
        Assumptions.assumeTrue(
                !ending.startsWith("umount") || System.getProperty("user.name").equals("root"), "needs root");
        sample("a.pak").file("a", Sample.noise(1 << 20, 1)).write();
        // A shell that starts a job in the background makes it ignore Ctrl-C, and that is inherited.
        List<String> command =
                Run.words("env", "--default-signal", mountCommand("-f", paks, "--fileopen-log", temp.resolve("log")));
        Process daemon = new ProcessBuilder(command).redirectErrorStream(true).start();
        Run.waitUntil(() -> isMounted() || !daemon.isAlive());

        try (var open = new FileInputStream(mnt.resolve("a").toFile())) {
            // An unmount from outside is refused while a file is open, but a signal ends the mount regardless.
            boolean signalled = ending.startsWith("kill");
            if (!signalled) {
                assertThat(open.readAllBytes()).isEqualTo(Sample.noise(1 << 20, 1));
                assertThat(Run.shell(ending, mnt).err()).contains("busy");
                assertThat(daemon.isAlive() && isMounted()).isTrue();
                open.close();
            }
            Run.shell(ending, mnt, daemon.pid()).quietly();

            assertThat(daemon.waitFor()).isZero();
            if (signalled) {
                assertThatThrownBy(open::readAllBytes).isInstanceOf(IOException.class);
            }
        }
        assertThat(daemon.getInputStream()).isEmpty();
        assertThat(isMounted()).isFalse();
        assertThat(temp.resolve("log")).hasContent("\"../../../a\" 1");
    }

    @Test
    void afterAKillTheLogIsThereAndTheNextCommandClearsTheDeadMount() throws Exception {
        sample("a.pak").file("a", "a").write();
        long pid = mount(paks, "--fileopen-log", temp.resolve("log"));
        assertThat(text("a")).isEqualTo("a");
        assertThat(ProcessHandle.of(pid).orElseThrow().children()).isEmpty();
        Thread.sleep(1000);

        kill(pid);
        assertThat(temp.resolve("log")).hasContent("\"../../../a\" 1");
        Run.pakfs("status", mnt).failed(1, "dead", "pakfs unmount");

        pid = mount(paks);
        assertThat(text("a")).isEqualTo("a");
        kill(pid);
        unmount();
    }

    @Test
    void whateverARequestThrowsItIsAnsweredAndTheMountLivesOn() throws Exception {
        sample("a.pak").file("a", "a").file("b", "b").write();
        List<String> problems = new CopyOnWriteArrayList<>();
        var opens = new AtomicInteger();
        AccessListener faulty = (file, thread) -> {
            if (opens.getAndIncrement() == 0) {
                throw new StackOverflowError();
            }
        };
        Backend backend =
                backend().equals("jnr") ? new JnrBackend(FuseLibrary.LIBFUSE) : new KernelBackend(Libc.load(), true);

        // Served from this JVM, so only child processes may read it.
        try (Build build =
                Build.openReadable(List.of(Source.of(paks)), BuildOptions.of(KeyRing.EMPTY, problems::add))) {
            backend.mount(
                    new ViewFilesystem(new TreeView(build.tree()), List.of(faulty)),
                    Files.createDirectory(mnt),
                    Backend.Settings.of("test", failure -> problems.add(PakfsException.messageOf(failure))));
            Outcome cat = Run.program("cat", mnt.resolve("a"), mnt.resolve("b"));

            assertThat(cat.err()).contains("Input/output error");
            assertThat(cat.out()).isEqualTo("b");
            assertThat(problems).containsExactly("internal error: java.lang.StackOverflowError");
        }
    }

    private void kill(long pid) throws Exception {
        ProcessHandle.of(pid).orElseThrow().destroyForcibly();
        Run.waitUntil(() -> aloneWithStatus(() -> Run.pakfs("status")).out().contains(mnt + "  dead"));
    }
}
