package dev.pakfs.tests.mount;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.game.extract.Extraction;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.mount.files.ViewFilesystem;
import dev.pakfs.mount.fuse.Backend;
import dev.pakfs.mount.fuse.Libc;
import dev.pakfs.mount.jnr.FuseLibrary;
import dev.pakfs.mount.jnr.JnrBackend;
import dev.pakfs.mount.kernel.KernelBackend;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.ListedView;
import dev.pakfs.vfs.tree.View;
import dev.pakfs.vfs.tree.ViewNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A view of generated files, which the product knows nothing of, works wherever a view is taken. */
class GeneratedViewTest extends MountTestBase {
    private final Set<Integer> generated = ConcurrentHashMap.newKeySet();
    private final View view = new TimesTables();

    private final class TimesTables extends ListedView {
        TimesTables() {
            for (int factor : List.of(2, 7, 500)) {
                add("Tables/" + factor + ".txt", new TimesTable(factor, generated));
            }
            add("Latest", ViewNode.link("Tables/500.txt", 1000));
            add("Empty", ViewNode.folder(0750, 1000));
        }
    }

    private record TimesTable(Object identity, int factor, Set<Integer> generated) implements ViewNode {
        TimesTable(int factor, Set<Integer> generated) {
            this(factor, factor, generated);
        }

        @Override
        public long modified() {
            return 1000;
        }

        @Override
        public Content open() {
            generated.add(factor);
            return Content.of((factor + " " + 2 * factor + " " + 3 * factor + "\n").getBytes(UTF_8));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"kernel", "jnr"})
    void itMountsAndListingNamesGeneratesNothing(String name) throws IOException {
        Backend backend =
                name.equals("jnr") ? new JnrBackend(FuseLibrary.LIBFUSE) : new KernelBackend(Libc.load(), true);
        // Served from this JVM, so only child processes may read it.
        backend.mount(
                new ViewFilesystem(view, List.of()),
                Files.createDirectory(mnt),
                Backend.Settings.of("test", System.err::println));

        assertThat(Run.shell("cd \"$1\"; df . >/dev/null; find . -type f | sort", mnt)
                        .lines())
                .containsExactly("./Tables/2.txt", "./Tables/500.txt", "./Tables/7.txt");
        assertThat(generated).isEmpty();

        assertThat(Run.shell("cd \"$1\"; stat -c %s tables/7.TXT; cat Latest; stat -c %a Empty", mnt)
                        .lines())
                .containsExactly("8", "500 1000 1500", "750");
        assertThat(generated).containsExactlyInAnyOrder(7, 500);
    }

    @Test
    void itIsExtracted() throws IOException {
        Extraction.Result result =
                new Extraction(view, view.sortedFiles(View.ROOT), new SourceGuard(), mnt, false, done -> {}).run();

        assertThat(result.failures()).isEmpty();
        assertThat(result.files()).isEqualTo(4);
        assertThat(text("Tables/7.txt")).isEqualTo("7 14 21\n");
        assertThat(mnt.resolve("Latest")).isSymbolicLink().hasContent("500 1000 1500");
    }

    @Test
    void itIsListedInOrderWithNothingGenerated() throws IOException {
        assertThat(Arrays.stream(view.sortedFiles(View.ROOT)).mapToObj(view::path))
                .containsExactly("Latest", "Tables/2.txt", "Tables/500.txt", "Tables/7.txt");
        assertThat(generated).isEmpty();
    }
}
