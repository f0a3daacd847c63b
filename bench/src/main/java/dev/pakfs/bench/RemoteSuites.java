package dev.pakfs.bench;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.bench.net.LocalServer;
import dev.pakfs.bench.net.Proxy;
import dev.pakfs.bench.net.SimulatedLink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A published build of 10 GB, far away. Each store is filled once, and takes 10 GB. */
record RemoteSuites(BenchFolder workspace, BenchSettings settings) {
    private static final String BUILDS = "/game/";

    List<Suite> all() {
        return List.of(
                new Suite("http", "a published 10 GB build on nginx, at 30 ms and 100 Mbit/s", this::http),
                new Suite("s3", "the same on MinIO", this::s3));
    }

    private void http() throws IOException {
        Path root = workspace.path("www");
        Path uploads = workspace.once("www-uploads", log -> publishBoth(List.of(), root + BUILDS, log));
        try (var server = LocalServer.nginx(program("nginx"), workspace.path("nginx"), root, "");
                var proxy = new Proxy(server.port())) {
            measure("nginx", proxy, proxy.url() + BUILDS, uploads);
        }
    }

    private void s3() throws IOException {
        String builds = "s3://" + LocalServer.BUCKET + BUILDS;
        try (var server = LocalServer.minio(program("minio"), workspace.path("minio"));
                var proxy = new Proxy(server.port())) {
            List<String> environment = LocalServer.environment(server.port(), workspace.path("publisher"));
            measure(
                    "MinIO",
                    proxy,
                    builds,
                    workspace.once("minio-uploads", log -> publishBoth(environment, builds, log)));
        }
    }

    /** Leaves what each upload said of itself in the log, a line each. */
    private void publishBoth(List<String> environment, String builds, Path log) throws IOException {
        Path staged = workspace.path("staged");
        var lines = new StringBuilder();
        for (int version = 0; version < 2; version++) {
            try {
                new LargeBuild(version).write(staged);
                long start = System.nanoTime();
                JsonObject said = JsonParser.parseString(ChildProcesses.run(
                                environment, workspace.launcher(), "publish", staged, builds + version, "--json"))
                        .getAsJsonObject();
                said.addProperty("seconds", (System.nanoTime() - start) / 1e9);
                lines.append(said).append('\n');
            } finally {
                ChildProcesses.run("rm", "-rf", staged);
            }
        }
        Files.writeString(log, lines);
    }

    private void measure(String server, Proxy proxy, String builds, Path log) throws IOException {
        var uploads = new MarkdownTable(List.of("build", "MB", "pieces", "MB sent", "% of the build", "seconds"));
        long size = 0;
        for (String line : Files.readAllLines(log)) {
            JsonObject said = JsonParser.parseString(line).getAsJsonObject();
            String label = size == 0 ? "first" : "next, 1% changed";
            size = said.get("size").getAsLong();
            double sent = said.get("sent").getAsLong();
            uploads.add(
                    label,
                    List.of(
                            MarkdownTable.number(size / 1e6, 0),
                            said.get("pieces").getAsString(),
                            MarkdownTable.number(sent / 1e6, 1),
                            MarkdownTable.number(100 * sent / size, 2),
                            MarkdownTable.number(said.get("seconds").getAsDouble(), 0)));
        }
        uploads.print("publish for " + server + ", with no limit on the link, when the store was filled");
        proxy.behind(new SimulatedLink(RemoteRuns.ROUND_TRIP_MILLIS, RemoteRuns.MEGABITS));
        new RemoteRuns(workspace, settings, proxy, builds, size).print(server);
    }

    private Path program(String name) throws IOException {
        return LocalServer.program(workspace.root(), name)
                .orElseThrow(() -> new IOException(name + " is missing; scripts/test installs it"));
    }
}
