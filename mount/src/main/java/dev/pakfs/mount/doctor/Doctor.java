package dev.pakfs.mount.doctor;

import dev.pakfs.mount.daemon.Mounts;
import dev.pakfs.mount.platform.BackendName;
import dev.pakfs.mount.platform.Platform;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs the checks that apply to this operating system. */
public final class Doctor {
    private final Platform platform = Platform.current();
    // The checks of /dev/fuse, the locale and the native libraries go with the kernel back end.
    private final boolean linux = platform.backends().contains(BackendName.KERNEL);
    private final LinuxHost host = new LinuxHost(Path.of("/"), System.getenv());
    private final TrialMount trial;

    /** {@code pakfs} is the command that starts another pakfs, for a trial mount. */
    public Doctor(List<String> pakfs) {
        this.trial = new TrialMount(platform, pakfs);
    }

    public List<Finding> examine() {
        List<Finding> findings = new ArrayList<>();
        String version = System.getProperty("os.version") + " on " + System.getProperty("os.arch");
        findings.add(Finding.ok(
                "system", System.getProperty("os.name") + " " + version + (linux ? host.setting().phrase : "")));

        findings.add(Finding.ok("java", Runtime.version() + " in " + System.getProperty("java.home")));
        if (linux) {
            findings.add(locale());
        }
        findings.addAll(new CodecChecks(host, linux).run());
        findings.addAll(linux ? fuse() : fuseDriver());
        findings.addAll(mounts());
        return findings;
    }

    private Finding locale() {
        String encoding = System.getProperty("sun.jnu.encoding", "UTF-8");
        String fix = host.asRoot("localedef -i C -f UTF-8 C.UTF-8");
        return encoding.equals("UTF-8")
                ? Finding.ok("locale", "paths are UTF-8")
                : Finding.fail("locale", "paths are " + encoding + ", so names beyond ASCII do not open", fix);
    }

    private List<Finding> fuse() {
        var checks = new FuseChecks(host);
        List<Finding> findings = new ArrayList<>(checks.run());
        if (findings.stream().noneMatch(Finding::failed)) {
            findings.addAll(trialMounts("If that does not help: " + checks.fallbackFix()));
        }

        return findings;
    }

    private List<Finding> trialMounts(String fix) {
        try {
            Optional<String> fault = trial.run(platform.backends().get(0));
            Finding usual = fault.map(why -> Finding.fail("mount", why, fix))
                    .orElse(Finding.ok("mount", "a trial mount reads, writes and starts a program"));
            if (fault.isPresent() || !linux) {
                return List.of(usual);
            }
            String install = host.install("libfuse2", "fuse-libs", "fuse2", "libfuse2");
            return List.of(
                    usual,
                    trial.run(BackendName.JNR)
                            .map(why -> Finding.note("jnr", "only --backend jnr fails: " + why, install))
                            .orElse(Finding.ok("jnr", "so does one through libfuse 2")));
        } catch (IOException e) {
            String problem = PakfsException.unwritable("", e).problem();
            return List.of(
                    Finding.fail("mount", "the temporary folder " + problem, CodecChecks.OTHER_TEMPORARY_FOLDER));
        }
    }

    /** Only the commands that mount need the driver, so its absence fails nothing. */
    private List<Finding> fuseDriver() {
        try {
            platform.loadBackend(BackendName.JNR, false);
        } catch (PakfsException e) {
            return List.of(Finding.note(
                    "mount",
                    e.subject() + ": " + e.problem() + "; every command that does not mount works",
                    e.remedy()));
        }
        List<Finding> findings = new ArrayList<>();
        findings.add(Finding.ok("driver", platform.driverNotice().orElse("the FUSE library loads")));
        findings.addAll(trialMounts(
                "Update the FUSE driver. If that does not help, report it with the output of pakfs doctor --json"));
        return findings;
    }

    private static List<Finding> mounts() {
        List<Finding> findings = new ArrayList<>();
        try {
            List<Mounts.Summary> mounts =
                    new Mounts().list(lost -> findings.add(Finding.note("logs", lost, "Record the run again")));
            String dead = mounts.stream()
                    .filter(mount -> !mount.alive())
                    .map(Mounts.Summary::directory)
                    .collect(Collectors.joining(", "));
            findings.add(
                    dead.isEmpty()
                            ? Finding.ok("mounts", "none is dead")
                            : Finding.note("mounts", "dead: " + dead, "Clear each with pakfs unmount"));
        } catch (PakfsException e) {
            findings.add(Finding.fail("mounts", "the mount table cannot be read: " + e.problem(), "Mount /proc"));
        }
        return findings;
    }
}
