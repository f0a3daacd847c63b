package dev.pakfs.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Small questions about the engine's sample build, from start to exit, beside {@code --version}. */
record StartSuite(BenchFolder work, BenchSettings settings) {
    private static final String TABLE = "CUE4ParseFixtures/Content/Fixtures/DataTables/DT_AllProperties.uasset";

    void run() throws IOException {
        Path containers = work.fixtures().resolve("UE5_8/IoStore/Tagged");
        List<Path> build = List.of(containers.resolve("Oodle"), containers.resolve("global.utoc"));
        var turns = new Turns(settings);
        addCommands(turns, "", work.launcher(), build);
        settings.baseline().ifPresent(other -> addCommands(turns, ", baseline", other, build));
        turns.run("short commands", 31);
    }

    private static void addCommands(Turns turns, String suffix, Path launcher, List<Path> build) {
        turns.add("--version" + suffix, () -> ChildProcesses.time(launcher, "--version"));
        turns.add("ls" + suffix, () -> ChildProcesses.time(launcher, "ls", build));
        for (String command : List.of("cat", "which", "show")) {
            turns.add(command + suffix, () -> ChildProcesses.time(launcher, command, TABLE, build));
        }
    }
}
