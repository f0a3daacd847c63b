package dev.pakfs.tests.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.EngineBuild;
import dev.pakfs.tests.support.MountsBelow;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Clones the project and follows docs/install.md and docs/library.md there. Nothing is installed outside its folder. */
class InstallTest {
    @TempDir
    static Path base;

    private static Path clone;
    private static Path home;
    private static Path system;
    private static Path embedder;

    @TempDir
    Path temp;

    @BeforeAll
    static void cloneAndInstall() throws IOException {
        List.of("git", "dpkg", "man").forEach(Needs::program);
        clone = base.resolve("a clone");
        home = Files.createDirectory(base.resolve("a home"));
        system = base.resolve("system");
        embedder = base.resolve("embedder");
        DocPage install = DocPage.named("docs/install.md");
        // Through a repository of its own, so that what is not yet committed is tested too.
        Run.shell("""
                git init -q --bare "$2/origin"
                git -C "$1" --git-dir="$2/origin" --work-tree=. add -A
                git -C "$1" --git-dir="$2/origin" --work-tree=. -c user.name=test -c user.email=test@localhost commit -qm test
                umask 077
                git clone -q "file://$2/origin" "$3"
                """, Needs.ROOT, base, clone).succeeded();
        inClone("umask 077; export TZ=Asia/Tokyo LC_ALL=C\n" + install.block("sh", "scripts/package"));
        inClone("export HOME=$2\n" + install.block("sh", "tar "));
        dpkg(system, "--install", only(clone.resolve("target/packages"), ".deb"))
                .succeeded();
        buildEmbedder();
    }

    private static void buildEmbedder() throws IOException {
        // A local repository that shares all of the user's but our own group.
        String repository = """
                mkdir -p "$3/m2/dev"
                for group in ~/.m2/repository/* ~/.m2/repository/dev/*; do
                  name=${group#*/.m2/repository/}
                  [[ $name == dev || $name == dev/pakfs || ! -e $group ]] || ln -s "$group" "$3/m2/$name"
                done
                trap 'find "$3/m2" -maxdepth 2 -type l -delete' EXIT
                export MAVEN_OPTS="-Dmaven.repo.local=$3/m2 -XX:TieredStopAtLevel=1"
                """;
        inClone(repository + DocPage.named("docs/library.md").block("sh", "mvn ") + """
                cp -r tests/src/test/embedder "$3"
                cd "$3/embedder"
                mvn -B -q compile dependency:copy-dependencies
                """);
    }

    /** The one that runs the tests, and each other of version 17 or later in /usr/lib/jvm. */
    static List<Path> jdks() throws IOException {
        List<Path> homes =
                new ArrayList<>(List.of(Path.of(System.getProperty("java.home")).toRealPath()));
        for (String line : Run.shell("grep -lsE '^JAVA_VERSION=\"(1[7-9]|[2-9][0-9])' /usr/lib/jvm/*/release || true")
                .lines()) {
            homes.add(Path.of(line).getParent().toRealPath());
        }
        return homes.stream().distinct().toList();
    }

    @AfterEach
    void forceUnmount() {
        MountsBelow.clearBelow(temp);
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void theDebTheArchiveAndTheCloneEachMountAndVerifyTheEnginesBuild(Path jdk) throws Exception {
        Needs.fuse();
        EngineBuild build = EngineBuild.copyTo(temp);
        for (Path launcher : List.of(installed(), home.resolve(".local/bin/pakfs"), clone.resolve("scripts/pakfs"))) {
            Path folder = Files.createTempDirectory(temp, "out");
            List<Object> pakfs = List.of("env", "-C", folder, "JAVA_HOME=" + jdk, launcher);

            Run.program(pakfs, "mount", build.paks(), "mnt", "--keys", build.keyFile())
                    .quietly();
            assertThat(EngineBuild.manifestOf(folder.resolve("mnt"))).hasSameElementsAs(build.manifest());
            Run.program(pakfs, "unmount", "mnt").quietly();
            Run.program(pakfs, "verify", build.paks(), "--key", EngineBuild.KEY).quietly();
        }
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void anotherMavenProjectReadsTheEnginesBuildThroughTheLibrary(Path jdk) throws IOException {
        EngineBuild build = EngineBuild.copyTo(temp);
        String flags = DocPage.named("docs/library.md").block("text", "--enable-native-access");

        String hashes = Run.program(
                        jdk.resolve("bin/java"),
                        List.of(flags.strip().split("\\s+")),
                        "-cp",
                        embedder + "/target/classes:" + embedder + "/target/dependency/*",
                        "Hashes",
                        build.paks(),
                        build.keyFile())
                .quietly();

        assertThat(hashes.lines()).containsExactlyInAnyOrderElementsOf(build.manifest());
    }

    @Test
    void thatProjectIsWhatTheManualShows() throws IOException {
        DocPage library = DocPage.named("docs/library.md");

        assertThat(Files.readString(embedder.resolve("pom.xml")))
                .containsIgnoringWhitespaces(library.block("xml", "pakfs-api"));
        assertThat(embedder.resolve("src/main/java/Hashes.java")).hasContent(library.block("java", "class Hashes"));
    }

    @Test
    void thePackagesJarsServeAsTheLibrary() throws IOException {
        Sample.at(temp.resolve("Shooter/Content/Paks"), "a.pak")
                .file("G/a.txt", "abc")
                .write();
        Files.copy(embedder.resolve("src/main/java/Hashes.java"), temp.resolve("Hashes.java"));
        String command = DocPage.named("docs/library.md").block("sh", "Hashes.java");

        assertThat(Run.shell("cd \"$1\"\n" + command.replace("/usr/", system + "/usr/"), temp)
                        .lines())
                .containsExactly("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  3  G/a.txt");
    }

    @Test
    void anotherFolderMaskAndTimeZoneGiveTheSameBytes() {
        Run.program(Needs.ROOT.resolve("scripts/package"), "portable").succeeded();

        assertThat(clone.resolve("target/packages/SHA256SUMS"))
                .hasSameTextualContentAs(Needs.ROOT.resolve("target/packages/SHA256SUMS"))
                .content()
                .hasLineCount(2);
    }

    @Test
    void theManPageHasEveryCommandAndOption() {
        String page = Run.program(
                        "env", "MANWIDTH=200", "man", "--warnings", "-l", system + "/usr/share/man/man1/pakfs.1.gz")
                .quietly();

        List<String> commands = Run.pakfs("--help").lines().stream()
                .filter(line -> line.matches(" {2}[a-z]+ +[A-Z].*"))
                .map(line -> line.strip().split(" ", -1)[0])
                .toList();
        assertThat(commands).contains("mount", "doctor");
        for (String command : commands) {
            assertThat(page).contains("pakfs " + command + " ");
            assertThat(page)
                    .contains(Stream.of(Run.pakfs(command, "--help").out().split("[^\\w-]+"))
                            .filter(word -> word.matches("--[a-z-]+") && !word.equals("--help"))
                            .toList());
        }
    }

    @Test
    void theShellCompletesCommandsOptionsAndValues() {
        assertThat(complete("pakfs unm")).containsExactly("unmount");
        assertThat(complete("pakfs mount Paks --fileo")).containsExactly("--fileopen-log");
        assertThat(complete("pakfs mount --backend k")).containsExactly("kernel");
    }

    @Test
    void zshAndFishCompleteCommandsOptionsAndValues() {
        List.of("zsh", "fish").forEach(Needs::program);
        Path share = system.resolve("usr/share");
        String fish = "source $argv[1]; for line in $argv[2..]; complete -C $line; end";
        // zsh completes only in its line editor, and so on a terminal.
        String zsh = """
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell "fpath=(${(q)1} \\$fpath); autoload compinit; compinit -u -D"
        zpty -w shell 'pakfs() { print -r "ran:$*:" }'
        for line in "${@:2}"; do
          zpty -w shell "$line"$'\\t'
          zpty -r shell said '*ran:[a-z]*:*'
          print -r $said
        done
        """;
        List<String> lines = List.of("pakfs unm", "pakfs mount Paks --fileo", "pakfs mount --backend k");

        assertThat(Run.program(
                                "fish",
                                "--no-config",
                                "-c",
                                fish,
                                share.resolve("fish/vendor_completions.d/pakfs.fish"),
                                lines)
                        .lines()
                        .stream()
                        .map(line -> line.split("\t", -1)[0]))
                .containsExactly("unmount", "--fileopen-log", "kernel");
        assertThat(Run.program("zsh", "-fc", zsh, "zsh", share.resolve("zsh/vendor-completions"), lines)
                        .succeeded()
                        .out())
                .contains("ran:unmount:", "ran:mount Paks --fileopen-log:", "ran:mount --backend kernel:");
    }

    @Test
    void mountAndUmountServeALineOfFstab() throws IOException {
        Needs.fuse();
        Assumptions.assumeTrue(System.getProperty("user.name").equals("root"), "needs root");
        Path pak = Sample.at(temp, "a.pak").encrypted(1).file("a", "base").write();
        Path mod = Sample.at(temp, "a_P.pak").file("b", "mod").write();
        Path mnt = Files.createDirectory(temp.resolve("mnt"));
        Path keys = Files.writeString(temp.resolve("keys"), Sample.hex(1));
        Path fstab = Files.writeString(
                temp.resolve("fstab"),
                pak + " " + mnt + " fuse.pakfs ro,nofail,keys=" + keys + ",source=" + mod + " 0 0\n");

        // mount(8) looks for pakfs only in the system's folders, so this has a mount namespace of its own.
        String script = """
        mount -t tmpfs none /usr/local/bin
        ln -s "$1" /usr/local/bin/pakfs
        trap 'umount -f "$3" 2>/dev/null || true' EXIT
        mount --fstab "$2" "$3"
        cat "$3/a" "$3/b"
        umount "$3"
        ls -A "$3"
        """;

        assertThat(Run.program("unshare", "--mount", "bash", "-ec", script, "bash", installed(), fstab, mnt)
                        .quietly())
                .isEqualTo("basemod");
    }

    @Test
    void theUnitsCommandMountsAndSigtermEndsIt() throws Exception {
        Needs.fuse();
        Sample.at(temp, "a.pak").file("a", "a").write();
        String command = Files.readAllLines(system.resolve("usr/lib/systemd/system/pakfs@.service")).stream()
                .filter(line -> line.startsWith("ExecStart="))
                .findFirst()
                .orElseThrow()
                .replace("ExecStart=", system.toString());

        Outcome started = Run.shell("cd \"$1\"; SOURCES=a.pak DIR=mnt OPTIONS=--json; " + command, temp)
                .succeeded();
        assertThat(temp.resolve("mnt/a")).hasContent("a");
        Run.shell("kill $1", started.json().getAsJsonObject().get("pid")).quietly();

        Run.waitUntil(() -> MountsBelow.below(temp).isEmpty());
    }

    @Test
    void everyBundledJarHasItsLicence() throws IOException {
        Path doc = system.resolve("usr/share/doc/pakfs");
        List<String> index = Files.readAllLines(doc.resolve("copyright"));

        try (Stream<Path> jars = Files.list(system.resolve("usr/lib/pakfs/cli"))) {
            assertThat(jars.map(jar -> "  File: " + jar.getFileName()).filter(line -> !line.contains(" pakfs-")))
                    .isNotEmpty()
                    .isSubsetOf(index);
        }
        assertThat(index.stream().filter(line -> line.startsWith("  Licence: ")))
                .isNotEmpty()
                .allSatisfy(line -> assertThat(doc.resolve("licences/" + line.substring(11) + ".txt"))
                        .content()
                        .containsIgnoringCase("warrant"));
    }

    @Test
    void installingArchivesTheClassesAndRemovingLeavesNothing() throws IOException {
        Path deb = only(clone.resolve("target/packages"), ".deb");
        dpkg(temp, "--install", deb).succeeded();
        String loaded = Run.program(
                        "env",
                        "-u",
                        "JAVA_HOME",
                        "PAKFS_JAVA_OPTS=-Xlog:class+load",
                        temp.resolve("usr/bin/pakfs"),
                        "--version")
                .quietly();

        dpkg(temp, "--purge", "pakfs").succeeded();

        assertThat(loaded).contains("dev.pakfs.cli.Main source: shared objects file");
        assertThat(temp.resolve("usr")).doesNotExist();
    }

    @Test
    void aJavaThatIsMissingOrTooOldGetsOneLine() throws IOException {
        Path old = temp.resolve("old");
        Files.copy(
                Path.of("/bin/true"),
                Files.createDirectories(old.resolve("bin")).resolve("java"));
        Files.writeString(old.resolve("release"), "JAVA_VERSION=\"11.0.2\"\n");

        Run.program("env", "JAVA_HOME=" + temp, installed(), "--version").failed(5, "JAVA_HOME", "17 or later");
        Run.program("env", "JAVA_HOME=" + old, installed(), "--version").failed(5, "JAVA_HOME", "17 or later");
    }

    private static Path installed() {
        return system.resolve("usr/bin/pakfs");
    }

    private static List<String> complete(String line) {
        return Run.shell("""
                set +e
                . "$1/usr/share/bash-completion/completions/pakfs"
                COMP_LINE=$2 COMP_WORDS=($2)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_pakfs
                printf '%s\\n' "${COMPREPLY[@]}"
                """, system, line).lines();
    }

    /** The real dpkg, with a folder for its root. */
    private static Outcome dpkg(Path root, Object... action) throws IOException {
        Files.createDirectories(root.resolve("var/lib/dpkg"));
        return Run.shell(
                "PATH=$PATH:/usr/sbin:/sbin dpkg --log=/dev/null --force-depends,not-root,script-chrootless \"$@\"",
                "--root=" + root,
                List.of(action));
    }

    private static void inClone(String script) {
        Run.shell("cd \"$1\"\n" + script, clone, home, base).succeeded();
    }

    private static Path only(Path folder, String ending) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
