package dev.pakfs.tests.mount;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.bench.demo.SampleGame;
import dev.pakfs.samples.Sample;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import dev.pakfs.tests.support.Wine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Mounts and runs on a Windows JDK under Wine, with tests/src/test/c/winfsp.c standing in for WinFsp. */
@ExtendWith(Wine.class)
class WindowsMountTest extends FolderTestBase {
    @TempDir
    static Path shared;

    private final Map<String, String> variables = new HashMap<>();

    @BeforeAll
    static void buildTheStandIn() {
        Run.program(
                        "x86_64-w64-mingw32-gcc",
                        "-std=gnu11",
                        "-O1",
                        "-Wall",
                        "-Wextra",
                        "-Werror",
                        "-shared",
                        "-o",
                        shared.resolve("winfsp-x64.dll"),
                        Needs.ROOT.resolve("tests/src/test/c/winfsp.c"))
                .quietly();
    }

    @BeforeEach
    void writeBuild() {
        sample("a.pak").file("G/Config/a.ini", "packed").write();
    }

    @Test
    void theAssetViewIsServedInTheBackgroundLoggedChangedAndEnded() throws Exception {
        Path mnt = Files.createDirectory(temp.resolve("mnt"));
        Sample.at(temp, "a_P.pak")
                .encrypted(1)
                .file("G/Config/a.ini", "patched")
                .write();

        Outcome mounted = pakfs(
                "mount",
                "Paks",
                "mnt",
                "--key",
                Sample.hex(1),
                "--fileopen-log",
                "open.log",
                "--trace",
                "trace",
                "--json");

        String pid = mounted.succeeded().json().getAsJsonObject().get("pid").toString();
        assertThat(drive(
                        "volume",
                        "list /G",
                        "stat /g/CONFIG/A.ini",
                        "read /G/Config/a.ini",
                        "delete /G/Config/a.ini",
                        "stat /none"))
                .containsExactly(
                        "read-only ignores-case parallel [0]",
                        "Config/ [0]",
                        "6 bytes 700 dated [0]",
                        "packed[0]",
                        "[-13]",
                        "[-2]");
        assertThat(pakfs("status").quietly()).isEqualTo(Wine.path(mnt) + "  pid " + pid + "\n");
        pakfs("layer", "add", "MNT", "a_P.pak").quietly();
        assertThat(drive("notified", "read /G/Config/a.ini", "hold /G/Config/a.ini"))
                .containsExactly("[0]", "patched[0]", "[0]");

        pakfs("unmount", "mnt").failed(5, "in use", "--force");
        pakfs("unmount", "mnt", "--force").quietly();

        assertThat(temp.resolve("open.log")).hasContent("\"../../../G/Config/a.ini\" 1");
        assertThat(temp.resolve("trace"))
                .content()
                .contains("\"op\":\"read\"", "\"pid\":" + pid, "javaw")
                .doesNotContain("\"pid\":-1");
        assertThat(mnt).isEmptyDirectory();
        assertThat(temp.resolve("local/pakfs/mounts").toFile().list()).containsOnly("mount-points.lock");
    }

    @Test
    void theBuildViewOnADriveTakesWritesAndNamesWhatAReadWasFor() throws Exception {
        pakfs("mount", "--view", "build", "Paks", "x:", "--writes", "saves", "--exact", "--fileopen-log", "open.log")
                .quietly();

        assertThat(drive(
                        "volume",
                        "save /draft /saved text",
                        "read /SAVED",
                        "save /draft /gone text",
                        "delete /gone",
                        "list /"))
                .containsExactly(
                        "writable ignores-case parallel [0]", "[0]", "text[0]", "[0]", "[0]", "a.pak saved [0]");
        assertThat(String.join("", drive("read /a.pak"))).contains("packed");
        assertThat(pakfs("status", "X:\\").quietly()).startsWith("X:\\  pid ");
        pakfs("unmount", "X:").quietly();

        assertThat(temp.resolve("saves/saved")).hasContent("text");
        assertThat(temp.resolve("open.log")).hasContent("\"../../../G/Config/a.ini\" 1");
    }

    @Test
    void theDecodedAndLegacyViewsAreServedAndLogged() throws Exception {
        SampleGame.write(Files.createDirectories(temp.resolve("Shooter/Content/Paks")));
        String table = "/Shooter/Content/Data/DT_Weapons";

        pakfs("mount", "Shooter", "x:", "--view", "decoded", "--fileopen-log", "open.log")
                .succeeded();
        assertThat(String.join("", drive("list /Shooter/Content/UI/Icons", "read " + table + ".uasset.json")))
                .contains("T_Rifle.uasset.png", "\"package\": \"/Game/Data/DT_Weapons\"");
        pakfs("unmount", "X:").quietly();
        assertThat(temp.resolve("open.log")).hasContent("\"../../.." + table + ".uasset\" 1");

        pakfs("mount", "Shooter", "x:", "--view", "legacy", "--engine", "5.6").succeeded();
        assertThat(drive("stat " + table + ".uexp")).singleElement().asString().matches("[1-9]\\d+ bytes .*\\[0]");
        pakfs("unmount", "X:").quietly();
    }

    @Test
    void aMountThatTheDriverRefusesExitsWith5AndRunsNothing() {
        variables.put("WINFSP_FAIL", "1");

        Outcome mount = pakfs("mount", "Paks", "a\\mnt", "--json");
        pakfs("run", "Paks", "--", "cmd", "/c", "echo", "ran").failed(5, "did not mount");

        mount.failed(5, "did not mount");
        assertThat(mount.out()).isEmpty();
        assertThat(temp.resolve("a")).doesNotExist();
        pakfs("mount", "Paks", "C:").failed(5, "another filesystem");
    }

    @Test
    void aRunStartsItsProgramInTheMountAndWaitsForWhatThatLeavesRunning() throws IOException {
        Path staged = Files.createDirectory(temp.resolve("staged"));
        Path source = Files.writeString(temp.resolve("launcher.c"), """
                #include <process.h>
                #include <stdio.h>
                #include <windows.h>
                int main(int count, char **words) {
                    if (count == 2) return _spawnl(_P_DETACH, words[0], "game", words[1], "game", NULL) < 0 ? 1 : 3;
                    Sleep(3000);
                    FILE *asset = fopen("asset", "r");
                    return !asset || fputc(fgetc(asset), fopen(words[1], "w")) < 0;
                }
                """);
        Run.program("x86_64-w64-mingw32-gcc", "-o", staged.resolve("Game.exe"), source)
                .quietly();
        Files.writeString(staged.resolve("asset"), "a");
        variables.put("WINFSP_MIRROR", "1");

        Outcome run = pakfs("run", "staged", "--", ".\\Game.exe", Wine.path(temp.resolve("seen")));

        assertThat(run.err()).isEmpty();
        assertThat(run.code()).isEqualTo(3);
        assertThat(temp.resolve("seen")).hasContent("a");
        pakfs("run", "staged", "--", "None.exe").failed(127, "no such command");
    }

    @Test
    void doctorMakesATrialMountAndShowsTheNotice() {
        variables.put("WINFSP_MIRROR", "1");

        assertThat(pakfs("doctor").quietly())
                .contains("Bill Zissimopoulos", "ok    mount       a trial mount reads, writes and starts a program");
    }

    /** Has the stand-in call the callbacks, and gives its answers: what it printed, and the result in brackets. */
    private List<String> drive(String... lines) throws Exception {
        Path answers = temp.resolve("script.answers");
        Files.deleteIfExists(answers);
        Files.move(Files.write(temp.resolve("next"), List.of(lines)), temp.resolve("script"));
        Run.waitUntil(() -> Files.exists(answers));
        return Files.readAllLines(answers, StandardCharsets.ISO_8859_1);
    }

    /** Standard error goes through a file, since Wine hands its own on to the daemon. */
    private Outcome pakfs(Object... arguments) {
        variables.put("WINFSP_SCRIPT", Wine.path(temp.resolve("script")));
        List<String> settings = variables.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .toList();
        return Run.shell(
                "cd \"$1\"; shift; status=0; \"$@\" 2>err || status=$?; grep -v '^wine: ' err >&2 || true; exit $status",
                temp,
                "env",
                settings,
                "wine",
                "cmd",
                "/c",
                "set",
                "LOCALAPPDATA=" + Wine.path(temp.resolve("local")) + "&&",
                Wine.path(Wine.jdk().resolve("bin/java.exe")),
                "@" + Wine.path(Needs.ROOT.resolve("scripts/lib/jvm.options")),
                "-XX:TieredStopAtLevel=1",
                "-Djnrfuse.winfsp.path=" + Wine.path(shared.resolve("winfsp-x64.dll")),
                "-cp",
                Wine.path(Needs.ROOT.resolve("target/run/cli")) + "\\*",
                "dev.pakfs.cli.Main",
                List.of(arguments));
    }
}
