package dev.pakfs.bench;

import dev.pakfs.vfs.tree.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Whether time and memory grow in line with the number of files. */
record LimitSuites(BenchFolder workspace, BenchSettings settings) {
    List<Suite> all() {
        return List.of(new Suite("scale", "time and memory at 1 and 10 million files", this::scale));
    }

    private void scale() throws IOException {
        var table = new MarkdownTable(List.of("build", "seconds to mounted", "peak resident MB", "seconds for ls"));
        for (SampleFormat format : SampleFormat.values()) {
            if (settings.wants(Names.fold(format.name()))) {
                for (int millions : List.of(1, 10)) {
                    Path build = new SizeSuites(workspace, settings).millions(millions, format);
                    table.add(Names.fold(format.name()) + ", " + millions + " million", measure(build, millions));
                }
            }
        }
        table.print("50 containers, paths of 100 characters: median (least-most)");
    }

    private List<String> measure(Path build, int millions) throws IOException {
        var mounted = new Measurements();
        var megabytes = new Measurements();
        var listed = new Measurements();
        for (int round = 0; round < settings.roundsOr(3); round++) {
            long start = System.nanoTime();
            try (Competitor.Mount mount = Competitor.mountPakfs(workspace, List.of(), List.of(build))) {
                mounted.add((System.nanoTime() - start) / 1e9);
                megabytes.add(mount.peakMegabytes());
            }
            listed.add(ChildProcesses.time(
                    "bash",
                    "-c",
                    "test \"$(\"$0\" ls \"$1\" | wc -l)\" = \"$2\"",
                    workspace.launcher(),
                    build,
                    millions * 1_000_000));
        }
        return List.of(mounted.withSpread(2), megabytes.withSpread(0), listed.withSpread(1));
    }
}
