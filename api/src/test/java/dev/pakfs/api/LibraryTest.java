package dev.pakfs.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.api.BuildException.Reason;
import dev.pakfs.codec.Codec;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.OpenFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.nio.file.ReadOnlyFileSystemException;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A build through {@code java.nio.file}. LibraryPathTest has the paths, and InstallTest the installed artifacts. */
class LibraryTest {
    private static final byte[] LARGE = Sample.prose(1_500_000, 1);

    @TempDir
    private Path temp;

    private Path paks;

    @BeforeEach
    void nameFolders() {
        paks = temp.resolve("Paks");
    }

    @Test
    void walksTheMergedFiles() throws IOException {
        sample("a.pak")
                .file("G/Config/a.ini", "base")
                .file("G/gone", "x")
                .file("G/地图/empty", "")
                .write();
        sample("a_P.pak")
                .codec(Codec.ZSTD)
                .file("g/config/A.ini", LARGE)
                .delete("G/gone")
                .write();

        try (FileSystem build = Pakfs.open(paks);
                Stream<Path> paths = Files.walk(build.getPath("/"), FileVisitOption.FOLLOW_LINKS)) {
            assertThat(paths.toList())
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.of("/", "/G", "/G/Config", "/G/Config/a.ini", "/G/地图", "/G/地图/empty")
                                    .map(build::getPath)
                                    .toList());
            Path settings = build.getPath("G\\CONFIG/../Config/./A.INI");
            assertThat(Files.readAllBytes(settings)).isEqualTo(LARGE);
            assertThat(Files.readAllBytes(build.getPath("G/地图/empty"))).isEmpty();
            assertThat(Files.exists(build.getPath("G/gone"))).isFalse();
            assertThat(Files.isSameFile(settings, build.getPath("/G/Config/a.ini")))
                    .isTrue();
            assertThat(build.getPath("g/地图/EMPTY").toRealPath()).hasToString("/G/地图/empty");
            assertThat(Files.readAttributes(settings, "pakfs:container,codec,size"))
                    .isEqualTo(Map.of("container", "a_P.pak", "codec", "Zstd", "size", (long) LARGE.length));
            assertThat((long) Files.getAttribute(settings, "pakfs:storedSize")).isBetween(1L, LARGE.length - 1L);
            assertThat(Files.getLastModifiedTime(settings).toMillis())
                    .isEqualTo(
                            Files.getLastModifiedTime(paks.resolve("a_P.pak")).toMillis());
            assertThat(Files.getFileStore(settings).getTotalSpace()).isEqualTo(LARGE.length);
        }
    }

    @ParameterizedTest
    @CsvSource({"a.pak, None, 0", "a.pak, Zlib, 0", "a.utoc, LZ4, 1000000"})
    void aChannelReadsAnyRangeIntoAnyBuffer(String name, String codec, long cacheSize) throws IOException {
        sample(name).codec(Codec.named(codec)).encrypted(1).file("G/a", LARGE).write();
        var random = new Random(1);

        try (FileSystem build = Pakfs.builder()
                        .source(paks)
                        .key(Sample.hex(1))
                        .cacheSize(cacheSize)
                        .open();
                SeekableByteChannel channel = Files.newByteChannel(build.getPath("G/a"))) {
            for (int i = 0; i < 100; i++) {
                int start = random.nextInt(LARGE.length);
                int room = 1 + random.nextInt(200_000);
                int end = Math.min(LARGE.length, start + room);
                ByteBuffer buffer = i % 2 == 0 ? ByteBuffer.allocate(3 + room) : ByteBuffer.allocateDirect(3 + room);

                assertThat(channel.position(start).read(buffer.position(3))).isEqualTo(end - start);
                assertThat(channel.position()).isEqualTo(end);
                assertThat(buffer.flip().position(3)).isEqualTo(ByteBuffer.wrap(LARGE, start, end - start));
            }
            assertThat(channel.position(Long.MAX_VALUE).read(ByteBuffer.allocate(1)))
                    .isEqualTo(-1);
            assertThatThrownBy(() -> channel.write(ByteBuffer.allocate(1)))
                    .isInstanceOf(NonWritableChannelException.class);
        }
    }

    @Test
    void listsWithAGlobAndCopiesOut() throws IOException {
        sample("a.pak")
                .file("G/a.ini", "a")
                .file("G/b.INI", "b")
                .file("G/c.txt", "c")
                .write();

        try (FileSystem build = Pakfs.open(paks);
                DirectoryStream<Path> settings = Files.newDirectoryStream(build.getPath("G"), "*.ini")) {
            for (Path file : settings) {
                Files.copy(file, temp.resolve(file.getFileName().toString()), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }

        assertThat(temp.toFile().list()).containsExactlyInAnyOrder("Paks", "a.ini", "b.INI");
        assertThat(temp.resolve("b.INI")).hasContent("b");
    }

    @Test
    void refusesWhatAReadOnlyFileSystemRefuses() throws IOException {
        sample("a.pak").file("G/a", "a").write();

        try (FileSystem build = Pakfs.open(paks)) {
            Path file = build.getPath("G/a");
            assertThatThrownBy(() -> Files.writeString(file, "b")).isInstanceOf(ReadOnlyFileSystemException.class);
            assertThatThrownBy(() -> Files.delete(file)).isInstanceOf(ReadOnlyFileSystemException.class);
            assertThatThrownBy(() -> Files.size(file.resolve("b"))).isInstanceOf(NoSuchFileException.class);
            assertThatThrownBy(() -> build.provider()
                            .newDirectoryStream(file, any -> true)
                            .close())
                    .isInstanceOf(NotDirectoryException.class);
            assertThatThrownBy(() -> Files.readAllBytes(file.getParent())).hasMessage("G: Is a directory");
            assertThatThrownBy(() -> Files.getAttribute(file, "colour")).isInstanceOf(IllegalArgumentException.class);
            assertThat(Files.isWritable(file)).isFalse();
        }
    }

    @Test
    void aFailureSaysWhyAndNeverQuotesAKey() throws IOException {
        sample("a.pak").file("G/a", "old").write();
        sample("a_P.pak").encrypted(1).file("G/a", "new").write();
        Path cut = Files.write(temp.resolve("cut.pak"), new byte[500]);

        assertFails(() -> Pakfs.open(paks), Reason.KEY, "a_P.pak");
        assertFails(() -> Pakfs.builder().source(paks).key(Sample.hex(2)).open(), Reason.KEY, "a_P.pak");
        assertFails(() -> Pakfs.builder().source(paks).key(Sample.hex(2) + "0").open(), Reason.KEY, "length");
        assertFails(() -> Pakfs.open(temp.resolve("none")), Reason.MISSING, "none");
        assertFails(() -> Pakfs.open(cut), Reason.DAMAGED, "cut.pak");
    }

    @Test
    void goesOnWithoutALayerOnlyWhenAsked() throws IOException {
        sample("a.pak").file("G/a", "old").write();
        Files.write(paks.resolve("a_P.pak"), new byte[500]);
        List<String> warnings = new ArrayList<>();

        try (FileSystem build = Pakfs.builder()
                .source(paks)
                .skipUnreadable(true)
                .warnings(warnings::add)
                .open()) {
            assertThat(Files.readString(build.getPath("G/a"))).isEqualTo("old");
        }
        assertThat(warnings).singleElement().asString().contains("a_P.pak", "incomplete");
    }

    @Test
    void aContainerThatIsOverwrittenGivesAnErrorAndNoBytes() throws IOException {
        Path pak = sample("a.pak").file("G/a", LARGE).write();

        try (FileSystem build = Pakfs.open(pak)) {
            Files.write(pak, new byte[10]);
            assertFails(() -> Files.readAllBytes(build.getPath("G/a")), Reason.DAMAGED, "G/a");
        }
    }

    @Test
    void theJdkFindsTheProviderByPathAndByUri() throws IOException {
        Path pak = sample("a.pak").encrypted(1).file("G/a b%20#地.txt", "a").write();
        URI name = URI.create("pakfs://nightly");
        Map<String, ?> options = Map.of("sources", List.of(paks + "@7"), "keys", Sample.hex(1));

        try (FileSystem one = FileSystems.newFileSystem(pak, Map.of("keys", Sample.hex(1)));
                FileSystem named = FileSystems.newFileSystem(name, options)) {
            for (FileSystem build : List.of(one, named)) {
                Path file = build.getPath("/G/a b%20#地.txt");
                assertThat((Object) Path.of(file.toUri())).isEqualTo(file);
                assertThat(Files.readString(file, UTF_8)).isEqualTo("a");
            }
            assertThatThrownBy(() -> FileSystems.newFileSystem(name, options))
                    .isInstanceOf(FileSystemAlreadyExistsException.class);
        }
        assertThatThrownBy(() -> FileSystems.getFileSystem(name)).isInstanceOf(FileSystemNotFoundException.class);
        assertThatThrownBy(() -> FileSystems.newFileSystem(paks)).isInstanceOf(ProviderNotFoundException.class);
    }

    @Test
    void closingEndsTheChannelsAndLetsGoOfEveryFile() throws IOException {
        sample("a.utoc").file("G/a", "a").write();
        Files.writeString(Files.createDirectory(temp.resolve("loose")).resolve("b"), "b");
        FileSystem build = Pakfs.open(paks, temp.resolve("loose"));
        SeekableByteChannel channel = Files.newByteChannel(build.getPath("b"));
        assertThat(OpenFiles.ofThisProcess()).contains(temp + "/loose/b", paks + "/a.ucas");

        build.close();

        assertThat(OpenFiles.ofThisProcess()).doesNotContain(temp.toString());
        assertThatThrownBy(() -> channel.read(ByteBuffer.allocate(1))).isInstanceOf(ClosedChannelException.class);
        assertThatThrownBy(() -> Files.size(build.getPath("b"))).isInstanceOf(ClosedFileSystemException.class);
    }

    @Test
    void thePublicMethodsMentionNoInternalClass() {
        for (Class<?> type : List.of(Pakfs.class, Pakfs.Builder.class, PakfsProvider.class, BuildException.class)) {
            assertThat(Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getConstructors()))
                            .map(Object::toString))
                    .noneMatch(signature -> signature.matches(".*dev\\.pakfs\\.(?!api\\.).*"));
        }
    }

    @Test
    void interruptsDisturbNoReader() throws Exception {
        sample("a.pak").file("G/a", LARGE).write();
        sample("b.pak").codec(Codec.ZLIB).file("G/b", LARGE).write();

        Thread.currentThread().interrupt();
        try (FileSystem build = Pakfs.open(paks)) {
            assertThat(Thread.interrupted()).isTrue();
            List<FutureTask<Boolean>> readers = Stream.of("G/a", "G/a", "G/b", "G/b")
                    .map(name -> new FutureTask<>(() -> readsRightlyAgainAndAgain(build.getPath(name))))
                    .toList();
            List<Thread> threads = readers.stream().map(Thread::new).toList();
            threads.forEach(Thread::start);
            while (threads.stream().anyMatch(Thread::isAlive)) {
                threads.forEach(Thread::interrupt);
                Thread.sleep(1);
            }
            for (FutureTask<Boolean> reader : readers) {
                assertThat(reader.get()).isTrue();
            }
        } finally {
            Thread.interrupted();
        }
    }

    private Sample sample(String name) {
        return Sample.at(paks, name);
    }

    private static boolean readsRightlyAgainAndAgain(Path file) throws IOException {
        boolean right = true;
        for (int i = 0; i < 20; i++) {
            right &= Arrays.equals(Files.readAllBytes(file), LARGE);
        }
        return right;
    }

    private static void assertFails(ThrowingCallable action, Reason reason, String part) {
        assertThatThrownBy(action).isInstanceOfSatisfying(BuildException.class, failure -> {
            assertThat(failure.reason()).as(failure.getMessage()).isEqualTo(reason);
            assertThat(failure.getMessage()).contains(part).doesNotContain(Sample.hex(2));
        });
    }
}
