package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.ListedView;
import dev.pakfs.vfs.tree.View;
import dev.pakfs.vfs.tree.ViewNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The writable layer with no kernel. Its mounts are held to a plain folder by {@code faithful_disk.py}. */
class WritableFilesystemTest {
    private static final long ROOT = Filesystem.ROOT;

    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();
    private WritesFolder disk;
    private WritableFilesystem files;

    private record TextFile(String identity) implements ViewNode {
        @Override
        public long modified() {
            return 1000;
        }

        @Override
        public Content open() {
            return Content.of(identity.getBytes(UTF_8));
        }
    }

    /** Takes names and their texts in turn. */
    private static View viewOf(String... pairs) {
        var view = new ListedView();
        for (int i = 0; i < pairs.length; i += 2) {
            view.add(pairs[i], new TextFile(pairs[i + 1]));
        }
        return view;
    }

    private void mount(String... pairs) throws IOException {
        if (disk != null) {
            disk.close();
        }
        disk = new WritesFolder(folder, false);
        files = new WritableFilesystem(new ViewFilesystem(viewOf(pairs), List.of()), disk, warnings::add);
    }

    @AfterEach
    void unmount() {
        disk.close();
    }

    @Test
    void aFileThatIsOpenForWritingStaysTheFileAtItsPathWhenALayerReplacesIt() throws IOException {
        mount("written", "old", "untouched", "old");
        long written = files.open(id("written"), OpenMode.WRITE, 0);
        long untouched = files.open(id("untouched"), OpenMode.READ_WRITE, 0);

        files.show(viewOf("written", "newer", "untouched", "newer"), List.of());
        assertThat(id("written")).isEqualTo(files.nodeOf(written));
        files.write(written, 3, UTF_8.encode(" saved"));
        files.release(written);
        files.release(untouched);

        assertThat(List.of(text("written"), text("untouched"))).containsExactly("old saved", "newer");
        assertThat(folder.resolve("written")).hasContent("old saved");
    }

    @Test
    void aChangeOfLayersThatCannotKeepAnOpenFileChangesNothing() throws IOException {
        mount(".pakfs-1-reserved", "old", "other", "old");
        files.open(id(".pakfs-1-reserved"), OpenMode.WRITE, 0);

        assertThatThrownBy(() -> files.show(viewOf("other", "newer"), List.of()))
                .hasMessageContaining("open for writing");
        assertThat(text("other")).isEqualTo("old");
    }

    @Test
    void aReplacedFileIsRefusedOnceAndThenOpensAsALinkInProcMeansIt() throws IOException {
        mount("program", "old");
        long old = id("program");
        files.open(old, OpenMode.READ, 0);
        files.show(viewOf("program", "newer"), List.of());

        assertThatThrownBy(() -> files.open(old, OpenMode.READ, 7)).isInstanceOf(ErrnoException.class);
        assertThatThrownBy(() -> files.open(old, OpenMode.READ, 8)).isInstanceOf(ErrnoException.class);
        assertThat(text(files.open(old, OpenMode.READ, 7))).isEqualTo("old");
    }

    @Test
    void aListingThatSpansAChangeOfLayersShowsAReplacedFileOnce() throws IOException {
        mount("a", "old", "b", "old", "c", "old");
        long[] resumeAt = {0};
        files.list(ROOT, 2, (name, child, offset) -> (resumeAt[0] = offset) == 0);

        files.show(viewOf("a", "newer", "b", "old", "c", "newer"), List.of());

        assertThat(names(resumeAt[0])).containsExactly("b", "c");
    }

    @Test
    void shippedNamesThatDifferInCaseBeyondAToZStayTwoFiles() throws IOException {
        String[] build = {"É.txt", "upper", "é.txt", "lower", "Файл", "big", "файл", "small", "Ñ", "alone"};
        mount(build);
        files.write(files.open(id("É.TXT"), OpenMode.WRITE, 0), 0, UTF_8.encode("UPPER"));
        files.remove(ROOT, bytes("Файл"), false);
        files.remove(ROOT, bytes("ñ"), false);

        for (int mounts = 0; mounts < 2; mounts++) {
            assertThat(names(2)).containsExactlyInAnyOrder("É.txt", "é.txt", "файл");
            assertThat(List.of(text("É.txt"), text("é.txt"), text("файл"))).containsExactly("UPPER", "lower", "small");
            assertThat(List.of(id("Файл"), id("Ñ"))).containsOnly(Filesystem.ABSENT);
            mount(build);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {238, 239, 255, 1024})
    void aShippedFileOfAnyNameCanBeDeletedForGood(int length) throws IOException {
        String name = "n".repeat(length);
        mount(name, "text");
        files.remove(ROOT, bytes(name), false);

        mount(name, "text");
        assertThat(names(2)).isEmpty();
    }

    @Test
    void whatCannotBeShownOfTheFolderIsNamed() throws IOException {
        Files.writeString(folder.resolve("Save"), "first");
        Files.writeString(folder.resolve("save"), "second");
        mount();

        assertThat(text("save")).isEqualTo("first");
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains(folder.resolve("save").toString(), "only in case");
    }

    @Test
    void aRealFileIsNotHiddenByTheNameThatWineLooksFor() throws IOException {
        mount(".ciopfs", "shipped");

        assertThat(text(".ciopfs")).isEqualTo("shipped");
    }

    private long id(String name) throws IOException {
        return files.lookup(ROOT, bytes(name));
    }

    private String text(String name) throws IOException {
        return text(files.open(id(name), OpenMode.READ, 0));
    }

    private String text(long handle) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(100);
        int count = files.read(handle, 0, bytes, 0);
        files.release(handle);
        return new String(bytes.array(), 0, count, UTF_8);
    }

    private List<String> names(long offset) throws IOException {
        List<String> names = new ArrayList<>();
        files.list(ROOT, offset, (name, child, next) -> names.add(new String(name, UTF_8)));
        return names;
    }

    private static byte[] bytes(String name) {
        return name.getBytes(UTF_8);
    }
}
