package dev.pakfs.tests.mount;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.FolderTestBase;
import dev.pakfs.tests.support.MountsBelow;
import dev.pakfs.tests.support.Outcome;
import dev.pakfs.tests.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The doctor on this machine, as it is and with parts taken away. FuseChecksTest has the other machines. */
class DoctorTest extends FolderTestBase {
    @BeforeEach
    void checkFuse() {
        Needs.fuse();
    }

    @AfterEach
    void forceUnmount() {
        MountsBelow.clearBelow(temp);
    }

    @Test
    void findsAWorkingMachineWellAndLeavesNothingBehind() {
        Outcome outcome = Run.program("env", "PAKFS_JAVA_OPTS=-Djava.io.tmpdir=" + temp, Run.LAUNCHER, "doctor");

        assertThat(outcome.quietly())
                .contains("ok    mount ", "ok    zstd ", "ok    oodle ", "ok    aes ")
                .doesNotContain("fail");
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void namesEachFaultWithItsFix() throws IOException {
        Path bin = Files.createDirectory(temp.resolve("bin"));
        Run.shell("cp \"$(command -v find)\" \"$1\"", bin).succeeded();

        Outcome outcome = Run.program(
                "env",
                "PATH=" + bin,
                "JAVA_HOME=" + System.getProperty("java.home"),
                "PAKFS_OODLE=" + temp.resolve("liboo2core.so"),
                "PAKFS_JAVA_OPTS=-Dpakfs.systemLibraries=false",
                Run.LAUNCHER,
                "doctor",
                "--json");

        Map<String, JsonObject> rows = byCheck(outcome);
        assertThat(outcome.code()).isEqualTo(1);
        assertThat(rows.get("fusermount").toString()).contains("\"fail\"", "fuse3");
        assertThat(rows.get("oodle").toString()).contains("\"fail\"", "PAKFS_OODLE");
        assertThat(rows.get("libdeflate").toString()).contains("\"note\"", "libdeflate0");
        assertThat(rows.get("zlib").get("fix").isJsonNull()).isTrue();
    }

    @Test
    void theTrialMountCatchesWhatTheChecksMiss() throws IOException {
        Path helper =
                Files.writeString(temp.resolve("fusermount3"), "#!/bin/sh\necho 'refused by policy' >&2\nexit 1\n");
        Run.program("chmod", "4755", helper).succeeded();

        Outcome outcome =
                Run.program("env", "PATH=" + temp + ":" + System.getenv("PATH"), Run.LAUNCHER, "doctor", "--json");

        assertThat(outcome.code()).isEqualTo(1);
        assertThat(byCheck(outcome).get("mount").toString()).contains("\"fail\"", "refused by policy");
    }

    @Test
    void aTemporaryFolderThatIsMissingIsNoFaultOfFuse() {
        Outcome outcome = Run.program(
                "env", "PAKFS_JAVA_OPTS=-Djava.io.tmpdir=" + temp.resolve("none"), Run.LAUNCHER, "doctor", "--json");

        assertThat(byCheck(outcome).get("mount").get("fix").getAsString()).contains("-Djava.io.tmpdir=DIR");
    }

    private static Map<String, JsonObject> byCheck(Outcome outcome) {
        Map<String, JsonObject> rows = new HashMap<>();
        for (JsonElement row : outcome.json().getAsJsonArray()) {
            rows.put(row.getAsJsonObject().get("check").getAsString(), row.getAsJsonObject());
        }
        return rows;
    }
}
