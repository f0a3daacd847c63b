package dev.pakfs.cli.mounting;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command that starts another pakfs with this Java, its options and its class path. */
final class OwnCommandLine {
    private OwnCommandLine() {}

    static List<String> get() {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "dev.pakfs.cli.Main"));
        return command;
    }
}
