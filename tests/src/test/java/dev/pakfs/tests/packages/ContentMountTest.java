package dev.pakfs.tests.packages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.samples.SampleZenHeader;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.MountTestBase;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The decoded and legacy views through a real mount, read by the programs that users have. */
class ContentMountTest extends MountTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"decoded", "legacy"})
    void tarRsyncAndGitGiveTheBytesOfExtract(String view) {
        assumeTrue(view.equals("decoded") || Needs.all(), "the legacy view is mounted with --all");
        List.of("jq", "identify", "rsync", "git").forEach(Needs::program);
        List<Object> build = List.of(
                ContentViewsTest.engine("Unversioned"), "--view", view, "--mappings", ContentViewsTest.mappings());
        Run.pakfs("extract", build, "-o", temp.resolve("extracted")).succeeded();
        mount(build);

        Run.shell("""
                set -e; cd "$1"; mkdir tar git
                tar -C mnt -cf - . | tar -C tar -xf -
                rsync -r mnt/ rsync
                git init -q --bare repository
                git -c core.autocrlf=false --git-dir repository --work-tree mnt add -A
                git -c core.autocrlf=false --git-dir repository --work-tree git checkout-index -a
                for copy in tar rsync git; do diff -r extracted $copy; done
                if [ "$2" = decoded ]; then
                  [ $(find mnt -name '*.json' -exec jq -r .package {} + | grep -c ^/) -gt 50 ]
                  [ $(find mnt -name '*.png' -exec identify -regard-warnings {} + | grep -c ' PNG ') -gt 15 ]
                fi
                """, temp, view).quietly();
        assertThat(status().get("view").getAsString()).isEqualTo(view);
        assertThat(status().get("failedReads").getAsInt()).isZero();
    }

    @Test
    void aChangeOfLayersRenewsTheJsonAndAnOpenIsLoggedAsOneOfThePackage() throws IOException {
        sample("a.utoc").add(SamplePackage.of("/Game/A"), SampleZenHeader.UE5_6).write();
        Path patch = Sample.at(temp, "a_P.pak")
                .file("G/Content/B.uasset", "no package")
                .write();
        Path header = Files.createDirectories(temp.resolve("loose/G/Content")).resolve("A.uasset");
        Files.writeString(header, "no package either");
        Path log = temp.resolve("open.log");
        mount(paks, "--view", "decoded", "--fileopen-log", log);
        assertThat(text("G/Content/A.uasset.json")).contains("\"package\": \"/Game/A\"");
        assertThat(mnt.resolve("G/Content/B.uasset.json")).doesNotExist();

        Run.pakfs("layer", "add", mnt, patch).succeeded();
        Run.pakfs("layer", "add", mnt, temp.resolve("loose")).succeeded();

        assertThat(text("G/Content/A.uasset.json")).contains("\"error\"").doesNotContain("/Game/A");
        assertThat(mnt.resolve("G/Content").toFile().list())
                .containsExactlyInAnyOrder("A.uasset.json", "B.uasset.json");
        unmount();
        assertThat(log).hasContent("\"../../../G/Content/A.uasset\" 1");
    }
}
