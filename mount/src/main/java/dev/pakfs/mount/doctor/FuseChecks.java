package dev.pakfs.mount.doctor;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a mount needs of Linux, and how to get it where we run. */
record FuseChecks(LinuxHost host) {
    private static final int SET_UID = 04000;

    List<Finding> run() {
        return List.of(device(), helper(), privilege(), sharing(), mappings());
    }

    /** What is left to try when a mount fails although all the checks pass. */
    String fallbackFix() {
        return containerFix()
                .orElse("Look for a denial by AppArmor, SELinux or seccomp in the kernel's log, with dmesg");
    }

    private Finding device() {
        if (host.setting() == LinuxHost.Setting.WSL1) {
            return Finding.fail(
                    "device", "WSL 1 has no FUSE", "In Windows, run: wsl --set-version " + distribution() + " 2");
        }
        String load = containerFix()
                .orElse(
                        host.setting() == LinuxHost.Setting.WSL2
                                ? "In Windows, run: wsl --update, and then: wsl --shutdown"
                                : host.asRoot("modprobe fuse"));
        try {
            // Opened for real, since a container's device rules do not show in the file's mode.
            Files.newByteChannel(host.file("dev/fuse"), READ, WRITE).close();
            return Finding.ok("device", "/dev/fuse opens");
        } catch (NoSuchFileException e) {
            return Finding.fail("device", "there is no /dev/fuse", load);
        } catch (AccessDeniedException e) {
            return Finding.fail("device", "you may not open /dev/fuse", host.asRoot("chmod 666 /dev/fuse"));
        } catch (IOException e) {
            String reason = e instanceof FileSystemException refusal ? refusal.getReason() : e.getMessage();
            return Finding.fail("device", "/dev/fuse does not open: " + reason, load);
        }
    }

    private Finding helper() {
        Path helper = host.program("fusermount3", "fusermount").orElse(null);
        if (helper == null) {
            String fix = host.install("fuse3", "fuse3", "fuse3", "fuse3");
            return Finding.fail("fusermount", "fusermount3 is not on the PATH", fix);
        } else if (!host.isRoot() && !isSetUid(helper)) {
            String fix = host.asRoot("chmod u+s " + helper);
            return Finding.fail("fusermount", helper + " is not set-uid, so only root can mount", fix);
        }
        return Finding.ok("fusermount", helper.toString());
    }

    private Finding privilege() {
        if (!host.mayGainMounting()) {
            return Finding.fail(
                    "privilege",
                    "no program here may mount, as CAP_SYS_ADMIN is withheld",
                    containerFix().orElse("Add CAP_SYS_ADMIN to the service's CapabilityBoundingSet"));
        } else if (!host.isRoot() && host.ignoresSetUid()) {
            return Finding.fail(
                    "privilege",
                    "set-uid programs such as fusermount3 gain nothing here (no_new_privs)",
                    switch (host.setting()) {
                        case DOCKER, PODMAN -> "Start the container without --security-opt no-new-privileges";
                        case KUBERNETES -> "Set allowPrivilegeEscalation: true in the container's securityContext";
                        default -> "Leave the sandbox, or set NoNewPrivileges=no for the service";
                    });
        }
        return Finding.ok("privilege", host.isRoot() ? "you are root, and may mount" : "fusermount3 may mount");
    }

    private Finding sharing() {
        Stream<String> settings = host.text("etc/fuse.conf").lines().map(String::strip);
        if (host.isRoot() || settings.anyMatch("user_allow_other"::equals)) {
            return Finding.ok("sharing", "--allow-other is permitted");
        }
        return Finding.note(
                "sharing",
                "--allow-other is not permitted"
                        + (host.setting() == LinuxHost.Setting.WSL2
                                ? ", and Windows programs need it to see a mount"
                                : ", so your mounts are yours alone"),
                "To share them, add the line user_allow_other to /etc/fuse.conf");
    }

    /** A container that is being logged bypasses the page cache, and FUSE has long refused to share a mapping of such a file. */
    private Finding mappings() {
        Matcher kernel = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})").matcher(host.text("proc/sys/kernel/osrelease"));
        boolean isOld = kernel.lookingAt()
                && Integer.parseInt(kernel.group(1)) * 1000 + Integer.parseInt(kernel.group(2)) < 6006;
        return isOld
                ? Finding.note(
                        "mappings",
                        "in a logged run, a shared mapping of a container fails with ENODEV",
                        "If a client maps its containers, use Linux 6.6 or later")
                : Finding.ok("mappings", "a logged container can be mapped, except with --backend jnr");
    }

    private Optional<String> containerFix() {
        return Optional.ofNullable(
                switch (host.setting()) {
                    case DOCKER ->
                        "Start the container with: --device /dev/fuse --cap-add SYS_ADMIN"
                                + " --security-opt apparmor=unconfined";
                    case PODMAN -> "Start the container with: --device /dev/fuse --cap-add SYS_ADMIN";
                    case KUBERNETES -> "Set privileged: true in the container's securityContext";
                    default -> null;
                });
    }

    private String distribution() {
        return host.environment().getOrDefault("WSL_DISTRO_NAME", "DISTRIBUTION");
    }

    private static boolean isSetUid(Path program) {
        try {
            return Files.getAttribute(program, "unix:mode") instanceof Integer mode && (mode & SET_UID) != 0;
        } catch (IOException e) {
            return false;
        }
    }
}
