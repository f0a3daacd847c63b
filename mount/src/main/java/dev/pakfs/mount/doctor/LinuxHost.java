package dev.pakfs.mount.doctor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a Linux system says of itself and of this process. Files are found below {@code root}, so a test can lay one out. */
record LinuxHost(Path root, Map<String, String> environment) {
    private static final int CAP_SYS_ADMIN = 21;

    /** Where we run, as far as it changes a fix. */
    enum Setting {
        PLAIN(""),
        DOCKER(", in Docker"),
        PODMAN(", in Podman"),
        KUBERNETES(", in Kubernetes"),
        WSL1(", under WSL 1"),
        WSL2(", under WSL 2");

        final String phrase;

        Setting(String phrase) {
            this.phrase = phrase;
        }
    }

    Setting setting() {
        String kernel = text("proc/sys/kernel/osrelease");
        // Containers come first, as Docker Desktop runs them on WSL's kernel.
        if (environment.containsKey("KUBERNETES_SERVICE_HOST")) {
            return Setting.KUBERNETES;
        } else if (Files.exists(file("run/.containerenv"))) {
            return Setting.PODMAN;
        } else if (Files.exists(file(".dockerenv"))) {
            return Setting.DOCKER;
        }
        return kernel.contains("microsoft")
                ? Setting.WSL2
                : kernel.contains("Microsoft") ? Setting.WSL1 : Setting.PLAIN;
    }

    Path file(String path) {
        return root.resolve(path);
    }

    /** Empty if it cannot be read. */
    String text(String path) {
        try {
            return Files.readString(file(path), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    Optional<Path> program(String... names) {
        List<String> folders =
                List.of(environment.getOrDefault("PATH", "/usr/bin:/bin").split(":", -1));
        return Stream.of(names)
                .flatMap(name -> folders.stream()
                        .filter(folder -> folder.startsWith("/"))
                        .map(folder -> file("." + folder).resolve(name).normalize()))
                .filter(Files::isExecutable)
                .findFirst();
    }

    boolean isRoot() {
        return status("Uid:\\s+\\d+", "").equals("0");
    }

    /** Whether any program that we start could have the capability to mount, set-uid or not. */
    boolean mayGainMounting() {
        return (Long.parseUnsignedLong(status("CapBnd:", "ffffffff"), 16) >> CAP_SYS_ADMIN & 1) == 1;
    }

    boolean ignoresSetUid() {
        return status("NoNewPrivs:", "0").equals("1");
    }

    /** The command that installs a package, which Debian, Fedora, Arch and SUSE each name in their own way. */
    String install(String debian, String fedora, String arch, String suse) {
        return Stream.of(
                        "apt-get install " + debian,
                        "dnf install " + fedora,
                        "pacman -S " + arch,
                        "zypper install " + suse)
                .filter(command -> program(command.split(" ", 2)[0]).isPresent())
                .findFirst()
                .map(this::asRoot)
                .orElse("Install your system's equivalent of Debian's " + debian);
    }

    String asRoot(String command) {
        return "Run: " + (isRoot() ? "" : "sudo ") + command;
    }

    private String status(String field, String otherwise) {
        Matcher line = Pattern.compile("(?m)^" + field + "\\s+(\\p{XDigit}+)").matcher(text("proc/self/status"));
        return line.find() ? line.group(1) : otherwise;
    }
}
