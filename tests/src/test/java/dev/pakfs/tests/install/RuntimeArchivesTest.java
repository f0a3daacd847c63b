package dev.pakfs.tests.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.EngineBuild;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.MountsBelow;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.Site;
import dev.pakfs.tests.support.Wine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The archives that bring their own Java. Neither may use the machine's. */
@ExtendWith(Wine.class)
class RuntimeArchivesTest extends FolderTestBase {
    private static final long MAX_BYTES = 60_000_000;

    @AfterEach
    void forceUnmount() {
        MountsBelow.clearBelow(temp);
    }

    @Test
    void theOneForLinuxMountsTheEnginesBuild() throws Exception {
        Needs.fuse();
        EngineBuild build = EngineBuild.copyTo(temp);
        Path home = unpack("linux-x64", "tar -xf", "\\.(dll|dylib)$|aarch64");
        List<Object> pakfs = List.of("env", "JAVA_HOME=/nowhere", home.resolve("bin/pakfs"));

        Run.program(pakfs, "mount", build.paks(), temp.resolve("mnt"), "--keys", build.keyFile())
                .quietly();

        assertThat(EngineBuild.manifestOf(temp.resolve("mnt"))).hasSameElementsAs(build.manifest());
        Run.program(pakfs, "unmount", temp.resolve("mnt")).quietly();
        assertThat(Run.program(pakfs, "doctor").quietly())
                .contains(home.resolve("lib/pakfs/runtime").toString());
    }

    @Test
    void theOneForLinuxHasTheModulesThatAUrlNeeds() throws IOException {
        sample("a.pak").file("G/a", "from afar").write();
        Path home = unpack("linux-x64", "tar -xf", "\\.(dll|dylib)$");
        try (var site = new Site(Site.Server.NGINX, temp)) {
            String url = site.copy(paks, "Paks") + "/a.pak";

            assertThat(Run.program(home.resolve("bin/pakfs"), "cat", "G/a", url, "--cache-dir", temp.resolve("cache"))
                            .quietly())
                    .isEqualTo("from afar");
        }
    }

    @Test
    void theOneForWindowsExtractsTheEnginesBuild() throws Exception {
        EngineBuild build = EngineBuild.copyTo(temp);
        Path home = unpack("windows-x64", "unzip -q", "\\.(so|dylib)$|aarch64");
        Path script = Files.writeString(
                temp.resolve("test.cmd"),
                "@cd /d \"%%~dp0\"\r\n@set JAVA_HOME=C:\\nowhere\r\n@%s extract %s --keys keys.txt -o out\r\n"
                        .formatted(Wine.path(home.resolve("bin/pakfs.cmd")), Wine.path(build.paks())));

        Wine.run("cmd", "/c", Wine.path(script)).succeeded();

        assertThat(EngineBuild.manifestOf(temp.resolve("out"))).hasSameElementsAs(build.manifest());
    }

    /** {@code foreign} matches the native libraries of other platforms, which no jar may have. */
    private Path unpack(String platform, String unpacker, String foreign) throws IOException {
        Path archive = Path.of(Run.program(Needs.ROOT.resolve("scripts/package"), platform)
                .lines()
                .get(0));
        assertThat(Files.size(archive)).isLessThan(MAX_BYTES);
        Run.shell("cd \"$1\"; " + unpacker + " \"$2\"; mv pakfs-* home", temp, archive)
                .quietly();
        assertThat(Run.shell("for jar in \"$1\"/home/lib/pakfs/cli/*.jar; do unzip -Z1 \"$jar\"; done", temp)
                        .lines())
                .filteredOn(name -> name.matches(".*[.](so|dll|dylib)"))
                .isNotEmpty()
                .noneMatch(Pattern.compile(foreign).asPredicate());
        return temp.resolve("home");
    }
}
