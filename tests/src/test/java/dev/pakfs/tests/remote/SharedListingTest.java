package dev.pakfs.tests.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pakfs.asset.graph.Prefetcher;
import dev.pakfs.codec.oodle.OodleDecompressor;
import dev.pakfs.game.source.Build;
import dev.pakfs.game.source.BuildOptions;
import dev.pakfs.game.source.Source;
import dev.pakfs.game.view.AssetView;
import dev.pakfs.game.view.BuildView;
import dev.pakfs.game.view.MountedView;
import dev.pakfs.remote.Remote;
import dev.pakfs.remote.RemoteOptions;
import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.ServerTestBase;
import dev.pakfs.tests.support.Site;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.KeyRing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** The asset view, the build view and {@code publish} list sources in one way, whether those are local or remote. */
class SharedListingTest extends ServerTestBase {
    private final List<String> warnings = new ArrayList<>();

    @Test
    void aUrlThatIsAddedAgainToTheBuildViewServesItsNewVersion() throws IOException {
        serve(Site.Server.NGINX);
        Source url = Source.parse(site.copy(folder("old", "old"), "fix") + "/fix_P.pak");
        var settings = new BuildView.Settings(0, true, false);

        try (MountedView first = BuildView.open(List.of(url), options(), settings)) {
            site.copy(folder("new", "new and longer"), "fix");
            try (MountedView second = first.withSource(url, KeyRing.EMPTY, warnings::add);
                    Content content = second.node(second.find("G/a.ini")).open()) {
                assertThat(content.bytes(0, (int) content.size()))
                        .asString(UTF_8)
                        .isEqualTo("new and longer");
            }
        }
    }

    @Test
    void whoeverAddsALayerToTheAssetViewHearsItsWarningsAndNoOlderOnes() throws IOException {
        Path base = sample("base_99999999_P.pak").file("G/a.ini", "a").write();
        Path added = sample("fix_88888888_P.pak").file("G/a.ini", "b").write();
        List<String> told = new ArrayList<>();

        try (var view = new AssetView(Build.openReadable(List.of(Source.of(base)), options()), Prefetcher.Mode.OFF)) {
            view.withSource(Source.of(added), KeyRing.EMPTY, told::add).close();
        }

        assertThat(told).singleElement().asString().startsWith("fix_88888888_P.pak: its patch number overflows");
        assertThat(warnings).singleElement().asString().startsWith("base_99999999_P.pak");
    }

    @Test
    void aRemotePakWithASignatureCountsAsSigned() throws IOException {
        serve(Site.Server.NGINX);
        Path old = folder("old", "old");
        Files.writeString(old.resolve("fix_P.sig"), "a signature");
        Path next = folder("new", "new");

        for (String url : List.of(site.copy(old, "plain") + "/fix_P.pak", site.publish(old, "published"))) {
            assertThat(site.pakfs("patch", url, next, "-o", temp.resolve("out"), "--no-store")
                            .succeeded()
                            .err())
                    .contains("signed");
        }
    }

    @Test
    void aPatchIsPublishedInThePaksFolderWhereRunPutsIt() throws IOException {
        Path staged = temp.resolve("staged");
        Sample.at(staged.resolve("G/Content/Paks"), "base.pak")
                .file("G/a.ini", "base")
                .write();
        Path published = temp.resolve("www/1");

        Run.pakfs("publish", staged, folder("patch", "patched"), published).quietly();

        assertThat(Run.pakfs("which", "G/a.ini", published).quietly()).contains("G/Content/Paks/fix_P.pak");
    }

    @Test
    void aChangeThatFailsUnexpectedlyClosesWhatItOpenedAndLeavesTheBuildWhole() throws IOException {
        Path base = sample("base.pak").file("G/a.ini", "a").write();
        Path added = sample("fix_88888888_P.pak").file("G/a.ini", "b").write();

        try (Build build = Build.openReadable(List.of(Source.of(base)), options())) {
            assertThatThrownBy(() -> build.withSource(Source.of(added), KeyRing.EMPTY, warning -> {
                        throw new IllegalStateException(warning);
                    }))
                    .hasMessageContaining("overflows");

            String open = Run.shell(
                            "ls -l /proc/$1/fd/ 2>/dev/null || true",
                            ProcessHandle.current().pid())
                    .out();
            assertThat(open).contains(base.toString()).doesNotContain(added.toString());
        }
    }

    private Path folder(String name, String text) throws IOException {
        return Sample.at(temp.resolve(name), "fix_P.pak")
                .file("G/a.ini", text)
                .write()
                .resolveSibling("");
    }

    private BuildOptions options() {
        var remote = new Remote(
                new RemoteOptions(null, OptionalLong.of(0), false, RemoteOptions.DEFAULT.timeout()), warnings::add);
        return new BuildOptions(
                KeyRing.EMPTY, 1 << 20, false, List.of(), false, OodleDecompressor::new, warnings::add, remote);
    }
}
