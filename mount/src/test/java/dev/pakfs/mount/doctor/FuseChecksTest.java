package dev.pakfs.mount.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test starts from a desktop on which an ordinary user can mount. */
class FuseChecksTest {
    private static final String ALL_CAPABILITIES = "000001ffffffffff";
    private static final String DOCKERS_CAPABILITIES = "00000000a80425fb";

    @TempDir
    Path root;

    private final Map<String, String> environment = new HashMap<>(Map.of("PATH", "/usr/bin"));

    @BeforeEach
    void layOutADesktop() throws IOException {
        write("dev/fuse", "");
        write("proc/sys/kernel/osrelease", "6.1.0-18-amd64\n");
        program("fusermount3", 04755);
        status(1000, ALL_CAPABILITIES, 0);
    }

    @Test
    void nothingFailsThere() {
        assertThat(new FuseChecks(new LinuxHost(root, environment)).run())
                .isNotEmpty()
                .noneMatch(Finding::failed);
    }

    @ParameterizedTest
    @CsvSource({
        "etc/hostname, desktop, sudo modprobe fuse",
        ".dockerenv, '', --device /dev/fuse --cap-add SYS_ADMIN --security-opt apparmor=unconfined",
        "run/.containerenv, '', --device /dev/fuse --cap-add SYS_ADMIN",
        "proc/sys/kernel/osrelease, 5.15.153.1-microsoft-standard-WSL2, wsl --update",
        "proc/sys/kernel/osrelease, 4.4.0-19041-Microsoft, wsl --set-version Ubuntu 2"
    })
    void theFixForAMissingDeviceDependsOnWhereWeRun(String file, String text, String fix) throws IOException {
        environment.put("WSL_DISTRO_NAME", "Ubuntu");
        Files.delete(root.resolve("dev/fuse"));
        write(file, text);

        assertFails("device", fix);
    }

    @Test
    void aContainerWithTheDeviceStillNeedsTheCapability() throws IOException {
        write(".dockerenv", "");
        write("proc/sys/kernel/osrelease", "5.15.153.1-microsoft-standard-WSL2");
        status(0, DOCKERS_CAPABILITIES, 0);
        assertFails("privilege", "--cap-add SYS_ADMIN");

        environment.put("KUBERNETES_SERVICE_HOST", "cluster");
        assertFails("privilege", "privileged: true");
    }

    @Test
    void onlyRootCanDoWithoutSetUid() throws IOException {
        program("fusermount3", 0755);
        status(1000, ALL_CAPABILITIES, 1);
        assertFails("fusermount", "sudo chmod u+s");
        assertFails("privilege", "NoNewPrivileges=no");

        status(0, ALL_CAPABILITIES, 1);
        nothingFailsThere();
    }

    @ParameterizedTest
    @CsvSource({
        "apt-get, sudo apt-get install fuse3",
        "dnf, sudo dnf install fuse3",
        "pacman, sudo pacman -S fuse3",
        "other, fuse3"
    })
    void aMissingHelperComesFromThisSystemsPackageManager(String manager, String fix) throws IOException {
        Files.delete(root.resolve("usr/bin/fusermount3"));
        program(manager, 0755);

        assertFails("fusermount", fix);
    }

    @Test
    void sharingNeedsALineThatIsNoComment() throws IOException {
        write("etc/fuse.conf", "#user_allow_other\n");
        assertThat(finding("sharing").status()).isEqualTo(Finding.Status.NOTE);

        write("etc/fuse.conf", "# Others may enter.\nuser_allow_other\n");
        assertThat(finding("sharing").status()).isEqualTo(Finding.Status.OK);
    }

    private void assertFails(String check, String fix) {
        assertThat(finding(check).failed()).isTrue();
        assertThat(finding(check).fix()).contains(fix);
    }

    private Finding finding(String check) {
        return new FuseChecks(new LinuxHost(root, environment))
                .run().stream()
                        .filter(found -> found.check().equals(check))
                        .findFirst()
                        .orElseThrow();
    }

    private void status(int uid, String bound, int noNewPrivileges) throws IOException {
        write(
                "proc/self/status",
                "Uid:\t%1$d\t%1$d\t%1$d\t%1$d\nCapBnd:\t%2$s\nNoNewPrivs:\t%3$d\n"
                        .formatted(uid, bound, noNewPrivileges));
    }

    private void program(String name, int mode) throws IOException {
        write("usr/bin/" + name, "");
        Files.setAttribute(root.resolve("usr/bin/" + name), "unix:mode", mode);
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }
}
