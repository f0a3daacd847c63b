package dev.pakfs.mount.doctor;

import dev.pakfs.mount.daemon.Mounts;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the checks that apply to this operating system. */
public final class Doctor {
    private final String system = System.getProperty("os.name");
    private final boolean linux = system.equals("Linux");
    private final LinuxHost host = new LinuxHost(Path.of("/"), System.getenv());
    private final TrialMount trial;

    /** {@code pakfs} is the command that starts another pakfs, for a trial mount. */
    public Doctor(List<String> pakfs) {
        this.trial = new TrialMount(pakfs);
    }

    public List<Finding> examine() {
        List<Finding> findings = new ArrayList<>();
        String version = System.getProperty("os.version") + " on " + System.getProperty("os.arch");
        findings.add(Finding.ok("system", system + " " + version + (linux ? host.setting().phrase : "")));

        findings.add(Finding.ok("java", Runtime.version() + " in " + System.getProperty("java.home")));
        if (linux) {
            findings.add(locale());
        }
        findings.addAll(new CodecChecks(host, linux).run());
        findings.addAll(linux ? fuse() : List.of(fuseDriver()));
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
            findings.addAll(trialMounts(checks.fallbackFix()));
        }
        findings.add(deadMounts());
        return findings;
    }

    private List<Finding> trialMounts(String fallbackFix) {
        try {
            Optional<String> fault = trial.run("kernel");
            if (fault.isPresent()) {
                return List.of(Finding.fail("mount", fault.get(), "If that does not help: " + fallbackFix));
            }
            String install = host.install("libfuse2", "fuse-libs", "fuse2", "libfuse2");
            return List.of(
                    Finding.ok("mount", "a trial mount reads back"),
                    trial.run("jnr")
                            .map(why -> Finding.note("jnr", "only --backend jnr fails: " + why, install))
                            .orElse(Finding.ok("jnr", "a trial mount through libfuse 2 reads back")));
        } catch (IOException e) {
            String problem = PakfsException.unwritable("", e).problem();
            return List.of(
                    Finding.fail("mount", "the temporary folder " + problem, CodecChecks.OTHER_TEMPORARY_FOLDER));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of(Finding.fail("mount", "the trial was interrupted", "Run it again"));
        }
    }

    private static Finding deadMounts() {
        try {
            List<String> dead = Mounts.list().stream()
                    .filter(mount -> !mount.alive())
                    .map(Mounts.Summary::directory)
                    .toList();
            return dead.isEmpty()
                    ? Finding.ok("mounts", "none is dead")
                    : Finding.note("mounts", "dead: " + String.join(", ", dead), "Clear each with pakfs unmount");
        } catch (PakfsException e) {
            return Finding.fail("mounts", "the mount table cannot be read: " + e.problem(), "Mount /proc");
        }
    }

    /** Only the mounting commands need it, and here they are untested, so its absence fails nothing. */
    private Finding fuseDriver() {
        boolean windows = system.startsWith("Windows");
        String name = windows ? "WinFsp" : "macFUSE";
        String programs = System.getenv().getOrDefault("ProgramFiles(x86)", "C:\\Program Files (x86)");
        Stream<Path> places = windows
                ? Stream.of(Path.of(programs, "WinFsp", "bin"))
                : Stream.of(Path.of("/Library/Filesystems/macfuse.fs"), Path.of("/usr/local/lib/libfuse.dylib"));
        String otherwise = windows ? "pakfs under WSL 2" : "pakfs on Linux";
        return places.anyMatch(Files::exists)
                ? Finding.note(
                        "mount", name + " is installed, but untested with pakfs", "If a mount fails, use " + otherwise)
                : Finding.note(
                        "mount",
                        name + " is not installed; every command that does not mount works",
                        "To mount, use " + otherwise + ", or try " + name);
    }
}
