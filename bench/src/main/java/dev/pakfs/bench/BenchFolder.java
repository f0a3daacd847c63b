package dev.pakfs.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the benchmarks keep their data and peers. What is there already is not made again. */
record BenchFolder(Path root, Path launcher) {
    BenchFolder(Path root) {
        this(root, root.resolve("scripts/pakfs"));
    }

    /** Makes a file or folder at a path. */
    interface Maker {
        void make(Path path) throws IOException;
    }

    Path path(String name) {
        return root.resolve("target/bench").resolve(name);
    }

    /** The same data, served by another pakfs. */
    BenchFolder withLauncher(Path other) {
        return new BenchFolder(root, other);
    }

    Path fixtures() {
        return root.resolveSibling("shared").resolve("fixtures");
    }

    /** Makes the file unless an earlier run finished it. One that was interrupted is made again. */
    Path once(String name, Maker maker) throws IOException {
        Path path = path(name);
        Path done = path(name + ".done");
        if (!Files.exists(done)) {
            System.err.println("making " + path);
            ChildProcesses.run("rm", "-rf", path);
            maker.make(path);
            ChildProcesses.run("sync");
            Files.createFile(done);
        }
        return path;
    }

    /** Debian's squashfuse is single-threaded, so the benchmarks install conda-forge's. */
    Path squashfuse() throws IOException {
        try {
            Path prefix = once(
                    "squashfuse",
                    path -> ChildProcesses.run(
                            "micromamba", "create", "-qy", "-p", path, "-c", "conda-forge", "squashfuse=0.6"));
            return prefix.resolve("bin/squashfuse_ll");
        } catch (IOException e) {
            throw new IOException(
                    "the peer squashfuse 0.6 could not be installed; that needs micromamba on the PATH", e);
        }
    }
}
